import { fromSeconds } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import type { FileSegment } from '#app/formats/format.ts';
import { pool, score, type Components, type Score } from '#app/scoring/score.ts';
import { extentOf, turnsOf } from '#app/scoring/turns.ts';
import { byId, noMatch, regionsFor, some, withIds } from './pairing.ts';
import { readSource, readUem, sideOf, titleOf, type Part, type SideOptions } from './sides.ts';

export interface Rules extends SideOptions {
  readonly uem?: string;
  /** Seconds, on each side of a boundary. */
  readonly collar: number;
  readonly skipOverlap?: boolean;
  /** Seconds. */
  readonly tolerance: number;
  readonly referenceTrack?: string;
  readonly hypothesisTrack?: string;
}

export interface Scores {
  readonly reference: string;
  readonly hypothesis: string;
  readonly recordings: readonly (Score & { readonly id: string })[];
  readonly pooled: Components;
  /** A sentence for each recording that only some of the files have. */
  readonly notes: readonly string[];
}

export async function scoreFiles(referencePath: string, hypothesisPath: string, rules: Rules): Promise<Scores> {
  const truth = sideOf(await readSource(referencePath), {
    ...rules,
    track: rules.referenceTrack ?? rules.track,
    firstPass: false,
  });
  const guess = sideOf(await readSource(hypothesisPath, rules), {
    ...rules,
    track: rules.hypothesisTrack ?? rules.track,
  });
  if (truth.parts.length === 0) throw new Failure(`${referencePath} has no segments to score against.`);
  const uem = await readUem(rules);
  const [reference, hypothesis] = withIds([truth, guess], uem);
  const [truths, guesses] = [byId(reference), byId(hypothesis)];
  // A system that heard nobody writes an empty file, which can only be about the one recording.
  const isSilent = guesses.size === 0 && truths.size === 1;
  if (!isSilent && !reference.parts.some(({ id }) => guesses.has(id))) throw noMatch(hypothesis, reference);
  const regions = uem && regionsFor(reference, uem);

  const notes: string[] = [];
  const note = (parts: readonly Part[], others: Map<string, Part>, sentence: (ids: string) => string): void => {
    const odd = parts.filter(({ id }) => !others.has(id));
    if (odd.length > 0) notes.push(sentence(some(odd)));
  };
  note(reference.parts, guesses, (ids) => `${hypothesisPath} lacks ${ids}, so all the speech there counts as missed.`);
  note(
    hypothesis.parts,
    truths,
    (ids) => `${referencePath} lacks ${ids}, so that part of the hypothesis is not scored.`,
  );
  if (regions)
    note(reference.parts, regions, (ids) => `${rules.uem} lacks ${ids}, so the reference's span is scored there.`);

  const hasChannels = [referencePath, hypothesisPath].every((path) => /\.rttm$/i.test(path));
  const recordings = reference.parts.flatMap((part) => {
    const region =
      regions &&
      (regions.get(part.id)?.segments ?? extentOf(turnsOf(part.segments)).map((each) => ({ ...each, label: '' })));
    return scoreChannels(part, guesses.get(part.id)?.segments ?? [], region, hasChannels, rules);
  });
  const pooled = pool(recordings.map(({ components }) => components));
  if (pooled.total === 0) throw new Failure(`${referencePath} has no speech in the time that is scored.`);
  return { reference: titleOf(reference), hypothesis: titleOf(hypothesis), recordings, pooled, notes };
}

/** Two RTTMs are scored a channel at a time. Where the files merely call their one channel differently, it is one. */
function scoreChannels(
  { id, segments, zones = [] }: Part,
  hypothesis: readonly FileSegment[],
  uem: readonly FileSegment[] | null,
  hasChannels: boolean,
  { collar, tolerance, skipOverlap }: Rules,
): Scores['recordings'] {
  const channelOf = ({ channel = '1' }: FileSegment): string => channel;
  const channels = hasChannels ? Map.groupBy(segments, channelOf) : new Map([['', segments]]);
  return Array.from(channels, ([channel, reference]) => {
    const own = (all: readonly FileSegment[], mayShare: boolean): readonly FileSegment[] => {
      const found = all.filter((each) => channelOf(each) === channel);
      return found.length === 0 && mayShare ? all : found;
    };
    const zone = (kind: string): FileSegment[] => own(zones, !hasChannels).filter(({ label }) => label === kind);
    const result = score(reference, own(hypothesis, channels.size === 1), {
      uem: uem ? own(uem, true) : undefined,
      collar: fromSeconds(collar),
      tolerance: fromSeconds(tolerance),
      skipOverlap,
      zones: { unscored: zone('NOSCORE'), noises: zone('NON-LEX'), words: zone('LEXEME') },
    });
    return { ...result, id: channels.size > 1 ? `${id}, channel ${channel}` : id };
  });
}
