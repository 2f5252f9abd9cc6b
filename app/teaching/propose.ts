import { timelineOf, vocabularyOf, type Contents } from '../annotation/contents.ts';
import { Draft } from '../annotation/draft.ts';
import { added, removed, type Change } from '../annotation/edit.ts';
import { addLabels } from '../annotation/label-edits.ts';
import { newId } from '../annotation/id.ts';
import type { Labelled, Segment } from '../annotation/segment.ts';
import { support } from '../annotation/time.ts';
import { bisect } from '../annotation/timeline.ts';
import { newTrack, refuseIfLocked } from '../annotation/track-edits.ts';
import type { Origin, Track } from '../annotation/track.ts';
import { Failure } from '../failure.ts';
import { listed } from '../formats/choose.ts';
import { labelsOf, phoneTrackFor, type Card } from './card.ts';
import { isBareShot, isProposal, isReplaceable, keyOf, proposed, remnants } from './proposals.ts';

export const TAUGHT_ENGINE = 'taught';

export type Offer = Labelled & Pick<Segment, 'confidence'> & { readonly note?: string };

export interface Proposing {
  readonly changes: readonly Change[];
  /** How many proposals the track then has. */
  readonly count: number;
  readonly notes: readonly string[];
}

export function originOf({ subject }: Card): Extract<Origin, { by: 'analyser' }> {
  return { by: 'analyser', analyser: subject, engine: TAUGHT_ENGINE, models: [], settings: {} };
}

/**
 * Puts a model's findings on the track that its card names, in place of earlier proposals that nobody has touched.
 * Time that is checked, marked as empty or already given one of the model's labels gets none.
 */
export function propose(contents: Contents, recordingId: string, card: Card, found: readonly Offer[]): Proposing {
  const draft = new Draft(contents);
  const track = contents.tracks.find(({ name }) => name === card.track) ?? addTrack(draft, recordingId, card);
  refuseIfLocked(track);
  if (track.curve) throw new Failure(`The track “${track.name}” is a curve, and cannot hold segments.`);
  if (!track.closed) draft.make(addLabels(draft.contents, track, labelsOf(card)));

  const labels = new Set(labelsOf(card));
  const { segments } = timelineOf(contents, track.id);
  const [earlier, staying] = [segments.filter(isReplaceable), segments.filter((each) => !isReplaceable(each))];
  const settled = support([
    ...staying.filter((each) => (each.checked && !isBareShot(each)) || isProposal(each) || labels.has(each.label)),
    ...(track.silences ?? []),
  ]);
  const open = found.flatMap((each) => {
    const from = bisect(settled.length, (at) => settled[at].end > each.begin);
    const to = bisect(settled.length, (at) => settled[at].begin >= each.end);
    return remnants(each, settled.slice(from, to));
  });
  const admitted = new Set(vocabularyOf(draft.contents, track.id).map(({ text }) => text));
  const isAdmitted = ({ label }: Labelled): boolean => !track.closed || admitted.has(label);
  const [offers, barred] = [open.filter(isAdmitted), open.filter((each) => !isAdmitted(each))];

  // One that comes again stays as it is, so that the question on the screen is not pulled away.
  const [had, has] = [new Set(earlier.map(keyOf)), new Set(offers.map(keyOf))];
  const changes = [
    ...draft.changes,
    ...earlier.filter((each) => !has.has(keyOf(each))).map((each) => removed('segments', each)),
    ...offers
      .filter((each) => !had.has(keyOf(each)))
      .map((each) => added('segments', proposed(track, each, card.needs))),
  ];
  const names = listed(barred.map(({ label }) => `“${label}”`));
  return {
    changes,
    count: offers.length + staying.filter(isProposal).length,
    notes: names ? [`The closed vocabulary of “${track.name}” lacks ${names}, so those are not proposed.`] : [],
  };
}

/** Proposes a transcript's words, and their phones on a second track. Their labels are not the model's, but their own. */
export function proposeAligned(
  contents: Contents,
  recordingId: string,
  card: Card,
  words: readonly Offer[],
  phones: readonly Offer[],
): Proposing {
  const draft = new Draft(contents);
  const [first, second] = [words, phones].map((found, place) => {
    const labels = [...new Set(found.map(({ label }) => label))];
    const track = place === 0 ? card.track : phoneTrackFor(card.track);
    const own: Card = { ...card, track, vocabulary: [], report: { kind: 'classes', folds: 0, labels, counts: [] } };
    const proposing = propose(draft.contents, recordingId, own, found);
    draft.make(proposing.changes);
    return proposing;
  });
  return { changes: draft.changes, count: first.count + second.count, notes: [...first.notes, ...second.notes] };
}

function addTrack(draft: Draft, recordingId: string, card: Card): Track {
  // Words are read along a line.
  const layout = card.subject === 'words' ? 'packed' : 'lanes';
  // Under another role, it would be taken for that analyser's work.
  const plan = { recordingId, name: card.track, role: 'other', layout, origin: originOf(card) } as const;
  const track = newTrack(draft.contents, plan);
  const looks = new Map(card.vocabulary.map((look) => [look.text, look])).values();
  draft.make([
    added('tracks', track),
    ...looks.map((look) => added('labels', { ...look, id: newId(), trackId: track.id, personId: null })),
  ]);
  return track;
}
