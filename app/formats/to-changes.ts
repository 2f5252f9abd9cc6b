import { applyChanges, type Contents } from '../annotation/contents.ts';
import { added, type Change } from '../annotation/edit.ts';
import { type Id, newId } from '../annotation/id.ts';
import { addLabels, isFreeText } from '../annotation/label-edits.ts';
import { mainTrack } from '../annotation/main-track.ts';
import { freeTrackName, newTrack } from '../annotation/track-edits.ts';
import type { Label, Track } from '../annotation/track.ts';
import type { FileLabel, FileRecording, FileTrack } from './format.ts';

/** More different labels than this would not fit on a screen as lanes. People get more room than other things. */
const MOST_LANES = { people: 200, other: 12 };

/** Turns what one file holds into changes that add it to a project, and touch nothing that is there. */
export class Import {
  readonly changes: Change[] = [];
  readonly notes: string[] = [];
  /** The names that the new tracks were given. */
  readonly trackNames: string[] = [];
  readonly #file: string;
  readonly #people = new Map<number | string, Id>();

  constructor(file: string) {
    this.#file = file;
  }

  /** `present` is what the recording has, of which its segments play no part. */
  add({ id: recordingId, tracks, links = [] }: FileRecording, present: Contents): void {
    let contents = present;
    for (const given of tracks) {
      const track = this.#track(recordingId, given, contents);
      const frame = [added('tracks', track), ...this.#vocabulary(track, given, contents)];
      contents = applyChanges(contents, frame);
      for (const change of frame) this.changes.push(change);
      for (const { first, values } of given.pieces ?? []) {
        this.changes.push(added('pieces', { id: newId(), trackId: track.id, first, values }));
      }
      for (const {
        begin,
        end,
        label,
        confidence = null,
        checked = false,
        note = '',
        boxes = null,
        extra,
      } of given.segments) {
        const segment = { id: newId(), trackId: track.id, begin, end, label, confidence, checked, note, boxes };
        this.changes.push(added('segments', extra ? { ...segment, extra } : segment));
      }
    }
    if (links.length === 0) return;
    // Links name the labels of the main tracks, which would be other people's if those were there before.
    if (present.links.length > 0 || mainTrack(present.tracks, 'voices') || mainTrack(present.tracks, 'faces')) {
      this.notes.push(`"${recordingId}" already has voices or faces, so the links in ${this.#file} are left out.`);
    } else for (const link of links) this.changes.push(added('links', { ...link, id: newId(), recordingId }));
  }

  #track(recordingId: string, given: FileTrack, contents: Contents): Track {
    const {
      role = 'other',
      origin = { by: 'file', file: this.#file },
      hidden = false,
      locked = false,
      closed = false,
      curve = null,
      silences,
      extra,
    } = given;
    const name = freeTrackName(contents, given.name.trim());
    this.trackNames.push(name);
    const kinds = new Set(given.segments.map(({ label }) => label)).size;
    const fitsLanes =
      role === 'other'
        ? kinds <= MOST_LANES.other && 2 * kinds <= given.segments.length
        : role !== 'shots' && kinds <= MOST_LANES.people;
    const layout = given.layout ?? (fitsLanes ? 'lanes' : 'packed');
    return {
      ...newTrack(contents, { recordingId, name, role, origin, layout }),
      hidden,
      locked,
      closed,
      curve,
      ...(silences && { silences }),
      ...(extra && { extra }),
    };
  }

  #vocabulary(track: Track, { labels = [], segments }: FileTrack, contents: Contents): Change[] {
    const given = new Map(labels.map((label) => [label.text, label]));
    const used = isFreeText(track) && !track.closed ? [] : segments.flatMap(({ label }) => label || []);
    const keys = new Set(labels.map(({ key }) => key));
    return addLabels(contents, track, [...given.keys(), ...used]).map(({ after }) => {
      const usual = after as Label;
      const own = given.get(usual.text);
      const {
        colour = usual.colour,
        key = keys.has(usual.key) ? null : usual.key,
        apart,
        notPerson,
        extra,
      } = own ?? {};
      // A label with a colour comes from a project, which has said whom it stands for, if anyone.
      const personId =
        own?.person === undefined ? (own?.colour === undefined ? usual.personId : null) : this.#person(own, own.person);
      return added('labels', {
        ...usual,
        colour,
        key,
        personId,
        ...(apart && { apart }),
        ...(notPerson && { notPerson }),
        ...(extra && { extra }),
      });
    });
  }

  #person({ personKey }: FileLabel, name: string): Id {
    const known = this.#people.get(personKey ?? name);
    if (known !== undefined) return known;
    const id = newId();
    this.#people.set(personKey ?? name, id);
    this.changes.push(added('people', { id, name }));
    return id;
  }
}
