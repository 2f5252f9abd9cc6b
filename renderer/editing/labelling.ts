import { applyChanges, vocabularyOf, type Contents } from '#app/annotation/contents.ts';
import { added, type Change } from '#app/annotation/edit.ts';
import { addLabels, isFreeText } from '#app/annotation/label-edits.ts';
import { createSegment, relabel, SHORTEST } from '#app/annotation/segment-edits.ts';
import { span, type Span } from '#app/annotation/time.ts';
import type { Track } from '#app/annotation/track.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { Failure } from '#app/failure.ts';
import { pick } from '../controls/Picker.tsx';

import { now } from '../player/transport.ts';
import { notify } from '../shell/notices.ts';

import { inLaneOrder } from '../timeline/layout.ts';
import { edit } from './saving.ts';
import { planTrack } from './tracks.ts';
import { activeTrack, select, useWorkspace } from './workspace.ts';

/** Gives a label's text, and the changes that bring it into being. */
type Naming = (contents: Contents, track: Track) => { text: string; changes: Change[] };

const named =
  (text: string): Naming =>
  () => ({ text, changes: [] });

/** The label with this key. An open vocabulary that has none gains one, so that labelling can start at once. */
export function byKey(key: string): Naming {
  return (contents, track) => {
    const vocabulary = vocabularyOf(contents, track.id);
    const label = vocabulary.find((each) => each.key === key);
    if (label) return { text: label.text, changes: [] };
    if (track.closed) throw new Failure(`No label of “${track.name}” has the key ${key}.`);
    const stem = {
      voices: 'speaker',
      faces: 'face',
      costumes: 'costume',
      people: 'person',
      shots: 'label',
      other: 'label',
    }[track.role];
    const text = uniqueName(`${stem}-${key}`, (each) => vocabulary.some((other) => other.text === each));
    return { text, changes: addLabels(contents, track, [text], key) };
  };
}

/** The span between the marks. Until the end is marked, the playhead stands for it. */
function pendingSpan(): Span | null {
  const { marks } = useWorkspace.getState();
  const pending = marks && span(marks.begin, marks.end ?? now());
  return pending && pending.end - pending.begin >= SHORTEST ? pending : null;
}

/** Makes a segment in the active track, or in a first track if there is none. */
export function create(where: Span, naming: Naming, existing: Track | undefined = activeTrack()): void {
  const made = edit('Create segment', (contents) => {
    const track = existing ?? planTrack(contents, 'voices');
    const { text, changes } = naming(contents, track);
    const before = [...(existing ? [] : [added('tracks', track)]), ...changes];
    return [...before, ...createSegment(applyChanges(contents, before), track, { ...where, label: text })];
  });
  if (made) select(made);
}

/** Labels the marked span, or else the selection. Says whether there was either. */
function give(naming: Naming): boolean {
  const [{ selection }, pending, track] = [useWorkspace.getState(), pendingSpan(), activeTrack()];
  if (pending) create(pending, naming);
  else if (selection.length > 0 && track) {
    edit(selection.length > 1 ? 'Relabel segments' : 'Relabel segment', (contents) => {
      const { text, changes } = naming(contents, track);
      return [...changes, ...relabel(applyChanges(contents, changes), selection, text)];
    });
    select(useWorkspace.getState().selection);
  }
  return pending !== null || selection.length > 0;
}

export function giveByKey(key: string): void {
  if (give(byKey(key))) return;
  const { contents, trackId } = useWorkspace.getState();
  const label = contents.labels.find((each) => each.trackId === trackId && each.key === key);
  if (label) useWorkspace.setState({ label: label.text });
  else notify('Select a segment or mark a span first, or hold the key while playing.');
}

/** Enter: makes the marked span a segment of the active lane, and asks for its text where lanes have none. */
export async function createMarked(): Promise<void> {
  const [pending, track, { label }] = [pendingSpan(), activeTrack(), useWorkspace.getState()];
  if (!pending) return notify('Mark where the segment begins and ends first, or drag on the waveform.');
  const needsText = !track || label === '' || isFreeText(track);
  create(pending, named(needsText ? '' : label));
  if (needsText && !useWorkspace.getState().marks) await typeLabel();
}

export async function typeLabel(): Promise<void> {
  const [{ contents, selection, marks }, track, pending] = [useWorkspace.getState(), activeTrack(), pendingSpan()];
  // Playback goes on while the user types, and must not stretch the span.
  if (marks && pending) useWorkspace.setState({ marks: pending });
  const text = await pick({
    title: track && isFreeText(track) ? 'Text' : 'Label',
    initial: selection.at(-1)?.label ?? '',
    free: !track?.closed,
    options: inLaneOrder(track ? vocabularyOf(contents, track.id) : []).map((label) => ({
      value: label.text,
      text: label.text,
      label,
      key: label.key,
    })),
  });
  if (text !== null) give(named(text.trim()));
}
