import { Failure } from '../failure.ts';
import { labelOf, timelineOf, trackOf, vocabularyOf, type Contents } from './contents.ts';
import { added, changed, removed, type Change } from './edit.ts';
import { newId } from './id.ts';
import { mainTrack } from './main-track.ts';
import { labelsByOwner } from './owners.ts';
import type { Label, LabelName, Track } from './track.ts';

export const LABEL_KEYS = [...'123456789'];

export function freshColour({ labels }: Contents): number {
  return labels.reduce((next, { colour }) => Math.max(next, colour + 1), 0);
}

/** New vocabulary entries. A text that another track has keeps its colour and its person. */
export function addLabels(contents: Contents, track: Track, texts: Iterable<string>, key?: string): Change[] {
  const vocabulary = vocabularyOf(contents, track.id);
  const known = new Set(vocabulary.map(({ text }) => text));
  const namesakes = new Map(contents.labels.map((label) => [label.text, label]));
  const freeKeys = key ? [key] : LABEL_KEYS.filter((each) => !vocabulary.some((label) => label.key === each));
  let nextColour = freshColour(contents);
  return [...new Set(texts).difference(known)].map((text) =>
    added('labels', {
      id: newId(),
      trackId: track.id,
      text,
      colour: namesakes.get(text)?.colour ?? nextColour++,
      key: freeKeys.shift() ?? null,
      personId: namesakes.get(text)?.personId ?? null,
    }),
  );
}

/** What must happen before segments of the track may carry these texts. */
export function admitLabels(contents: Contents, track: Track, texts: readonly string[]): Change[] {
  const known = new Set(vocabularyOf(contents, track.id).map(({ text }) => text));
  const unknown = texts.filter((text) => text !== '' && !known.has(text));
  if (unknown.length > 0 && track.closed) {
    throw new Failure(`“${unknown[0]}” is not in the closed vocabulary of “${track.name}”.`);
  }
  return isFreeText(track) ? [] : addLabels(contents, track, unknown);
}

/** Transcripts and shots, where few labels come twice, keep no vocabulary unless they are given one. */
export function isFreeText(track: Track): boolean {
  return track.layout === 'packed' && (track.role === 'other' || track.role === 'shots');
}

/** Gives a key to a label. The label that had it takes this one's old key. */
export function setLabelKey(contents: Contents, label: Label, key: string | null): Change[] {
  const holder = key && vocabularyOf(contents, label.trackId).find((other) => other.key === key && other !== label);
  return [...(holder ? [changed('labels', holder, { key: label.key })] : []), changed('labels', label, { key })];
}

/** The labels that stand for the same person, this one among them. */
export function labelsOfPerson(contents: Contents, label: Label): Label[] {
  // Each pass numbers its people afresh, so "voice-2" in a pass that went beside the main track may be anyone.
  const isOtherPass = ({ trackId }: Label): boolean => {
    const track = trackOf(contents, trackId)!;
    return track.origin.by === 'analyser' && track !== mainTrack(contents.tracks, track.role);
  };
  const isNamesake = (other: Label): boolean =>
    other.text === label.text &&
    (other.trackId === label.trackId || !isMachineLabel(label.text) || !(isOtherPass(label) || isOtherPass(other)));
  const own = labelsByOwner(contents)
    .values()
    .find((labels) => labels.some(({ id }) => id === label.id)) ?? [label];
  const isSame = (other: Label): boolean =>
    isNamesake(other) ||
    own.some(({ id, personId }) => id === other.id || (personId !== null && personId === other.personId));
  return contents.labels.filter(isSame);
}

export function recolour(contents: Contents, label: Label, colour: number): Change[] {
  return labelsOfPerson(contents, label).map((each) => changed('labels', each, { colour }));
}

/** Takes a label out of the vocabulary, and its segments out of the track. */
export function removeLabel(contents: Contents, label: Label): Change[] {
  const segments = timelineOf(contents, label.trackId).segments.filter((segment) => segment.label === label.text);
  const side = linkSide(contents, label.trackId);
  const links = contents.links.filter((link) => side && link[side] === label.text);
  return [
    ...segments.map((segment) => removed('segments', segment)),
    ...links.map((link) => removed('links', link)),
    removed('labels', label),
  ];
}

/** Gives the text that a label of a track should have. */
export type Rewording = (text: string, track: Track) => string;

/**
 * Rewrites labels in segments, vocabularies and links. Labels that come to share a text are merged. Locked tracks are
 * left alone. Renaming says nothing of whether a segment is right, so it marks none as checked.
 */
export function reword(contents: Contents, rewording: Rewording): Change[] {
  const open = contents.tracks.filter((track) => !track.locked);
  const segments = open.flatMap((track) =>
    timelineOf(contents, track.id).segments.flatMap((segment) => {
      const label = rewording(segment.label, track);
      return label === segment.label ? [] : changed('segments', segment, { label });
    }),
  );
  const vocabularies = open.flatMap((track) => rewordVocabulary(contents, track, rewording));
  return [...vocabularies, ...segments, ...rewordLinks(contents, rewording)];
}

/** As {@link reword}, but a closed vocabulary stays as it is: its segments change only to labels that it has. */
export function replaceLabels(contents: Contents, rewording: Rewording): Change[] {
  const closed = new Map(
    contents.tracks.flatMap(({ id, closed: isClosed }) =>
      isClosed ? [[id, new Set(vocabularyOf(contents, id).map(({ text }) => text))]] : [],
    ),
  );
  const admitted: Rewording = (text, track) => {
    const wanted = rewording(text, track);
    return closed.get(track.id)?.has(wanted) === false ? text : wanted;
  };
  return reword(contents, admitted).filter(
    ({ table, before, after }) => table !== 'labels' || !closed.has((before ?? after)!.trackId),
  );
}

function rewordVocabulary(contents: Contents, track: Track, rewording: Rewording): Change[] {
  const reworded = ({ role, text }: LabelName): LabelName => ({
    role,
    text: wording(rewording, text, mainTrack(contents.tracks, role)),
  });
  const [leaving, arriving]: Change[][] = [[], []];
  for (const [text, merging] of Map.groupBy(vocabularyOf(contents, track.id), (label) =>
    rewording(label.text, track),
  )) {
    const kept = text === '' ? undefined : (merging.find((label) => label.text === text) ?? merging[0]);
    // A ruling holds for whatever its two labels become, unless they become one.
    const rulings = merging
      .flatMap(({ apart = [] }) => apart.map(reworded))
      .filter((other) => other.role !== track.role || other.text !== text);
    const apart = [...new Map(rulings.map((other) => [JSON.stringify(other), other])).values()];
    const isSame = kept?.text === text && JSON.stringify(apart) === JSON.stringify(kept.apart ?? []);
    // All leave before any returns, because one label may take the text that another gives up.
    for (const label of merging) if (label !== kept || !isSame) leaving.push(removed('labels', label));
    if (kept && !isSame) arriving.push(added('labels', { ...kept, text, apart: apart.length > 0 ? apart : undefined }));
  }
  return [...leaving, ...arriving];
}

function wording(rewording: Rewording, text: string, track: Track | undefined): string {
  return track && !track.locked ? rewording(text, track) : text;
}

function rewordLinks(contents: Contents, rewording: Rewording): Change[] {
  const [voices, faces] = [mainTrack(contents.tracks, 'voices'), mainTrack(contents.tracks, 'faces')];
  const pairs = new Set<string>();
  const [leaving, returning]: Change[][] = [[], []];
  // Where two links become one, a checked link outlives a guess.
  for (const link of contents.links.toSorted((first, second) => Number(second.checked) - Number(first.checked))) {
    const [voice, face] = [wording(rewording, link.voice, voices), wording(rewording, link.face, faces)];
    const pair = JSON.stringify([voice, face]);
    const stays = voice !== '' && face !== '' && !pairs.has(pair);
    pairs.add(pair);
    if (stays && voice === link.voice && face === link.face) continue;
    leaving.push(removed('links', link));
    if (stays) returning.push(added('links', { ...link, voice, face }));
  }
  return [...leaving, ...returning];
}

function linkSide(contents: Contents, trackId: number): 'voice' | 'face' | null {
  if (trackId === mainTrack(contents.tracks, 'voices')?.id) return 'voice';
  return trackId === mainTrack(contents.tracks, 'faces')?.id ? 'face' : null;
}

/** Names the person behind a label, with their voice and face. Their outfits keep their own labels. */
export function namePerson(contents: Contents, label: Label, name: string): Change[] {
  const own = labelsOfPerson(contents, label);
  const isOwn = (text: string, track: Track): boolean =>
    (track.role !== 'costumes' || track.id === label.trackId) &&
    own.some((each) => each.trackId === track.id && each.text === text);
  const person = contents.people.find(({ id }) => id === label.personId);
  return [
    ...reword(contents, (text, track) => (isOwn(text, track) ? name : text)),
    ...(person && person.name !== name ? [changed('people', person, { name })] : []),
  ];
}

/** Whether it is a label as analysis numbers them, which is nobody's name. */
export function isMachineLabel(text: string): boolean {
  return /^(voice|face|costume|person)-\d+$/.test(text);
}

/** Whether it only numbers someone, as analysis and other tools do: voice-1, SPEAKER_00, S3. */
export function isNumbered(text: string): boolean {
  return /^(voice|face|costume|person|speaker|spk|s)?[-_ ]?\d+$/i.test(text);
}

/** What to call whoever a label stands for: the label if someone chose it, else the name of its person. */
export function nameFor(contents: Contents, trackId: number, text: string): string {
  const personId = isMachineLabel(text) && labelOf(contents, trackId, text)?.personId;
  return contents.people.find(({ id }) => id === personId)?.name ?? text;
}
