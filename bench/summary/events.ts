import { EQUAL_WEIGHTS } from '#app/analysers/saliency/curves.ts';
import { chooseSummary } from '#app/analysers/saliency/summary/choose.ts';
import { placeWords } from '#app/analysers/saliency/text/place-words.ts';
import { partOf } from '#app/analysers/saliency/tracks.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { lengthOf, overlap, span, totalLength, type Span } from '#app/annotation/time.ts';
import { run } from '#main/jobs/runners/saliency.ts';
import { probeMedia } from '#main/media/probe.ts';
import { findTranscript } from '#main/summary/find-transcript.ts';
import { loadCutPoints } from '#main/summary/write-summary.ts';
import { atLeast, atMost, reported, type Figure } from '../figure.ts';
import { KINDS, planted, type Planted } from './planted.ts';

const RATIO = 0.2;
/** An event is kept if this share of it is. */
const KEPT = 0.8;
/** A cut this many microseconds inside a word still counts as at its edge: one frame. */
const EDGE = 40_000;

interface Trial extends Planted {
  readonly ours: readonly Span[];
  readonly even: readonly Span[];
  readonly anywhere: readonly Span[];
  readonly lengthError: number;
  readonly placed: readonly Labelled[];
  /** The words spread over each cue, without listening. */
  readonly spread: readonly Labelled[];
}

async function trial(seed: number): Promise<Trial> {
  const truth = await planted(seed);
  const media = await probeMedia(truth.file);
  const transcript = (await findTranscript(media, console.error))!;
  const task = { media, transcript, options: { weights: EQUAL_WEIGHTS } };
  const found = await run(task, { progress: () => {}, warn: console.error });
  const [curve, words, points] = [
    partOf(found, 'fused')!.curve!,
    partOf(found, 'words')!.segments,
    await loadCutPoints(media),
  ];
  const at = (ratio: number, spared: readonly Labelled[] = words): readonly Span[] =>
    chooseSummary(curve, points, { length: ratio * media.duration, words: spared }).pieces;
  const ours = at(RATIO);
  const period = media.duration / ours.length;
  return {
    ...truth,
    ours,
    even: ours.map((_, n) => span((n + (1 - RATIO) / 2) * period, (n + (1 + RATIO) / 2) * period)),
    anywhere: at(RATIO, []),
    lengthError: Math.max(
      ...[0.5, 0.3, RATIO].map((ratio) => Math.abs(totalLength(at(ratio)) / media.duration / ratio - 1)),
    ),
    placed: words.filter(({ label }) => label),
    spread: placeWords(transcript.cues, new Float32Array(), media.duration),
  };
}

const percent = (flags: readonly boolean[]): number => (100 * flags.filter(Boolean).length) / flags.length;

export async function measureEvents(seeds: readonly number[]): Promise<Figure[]> {
  const trials: Trial[] = [];
  for (const seed of seeds) trials.push(await trial(seed));
  type Summary = 'ours' | 'even' | 'anywhere';
  const keptIn = (summary: Summary, kind?: string): boolean[] =>
    trials.flatMap((each) =>
      each.events
        .filter(({ label }) => label === (kind ?? label))
        .map((event) => each[summary].reduce((sum, piece) => sum + overlap(piece, event), 0) >= KEPT * lengthOf(event)),
    );
  const cutsInWords = (summary: Summary): boolean[] =>
    trials.flatMap((each) => {
      const words = each.sentences.flat();
      const cuts = each[summary].flatMap(({ begin, end }) => [begin, end]);
      return cuts.map((cut) => words.some(({ begin, end }) => cut > begin + EDGE && cut < end - EDGE));
    });
  const misplacement = (how: 'placed' | 'spread'): number => {
    const errors = trials.flatMap((each) =>
      each.sentences
        .flat()
        .map(({ begin, end }, n) => Math.abs(each[how][n].begin + each[how][n].end - begin - end) / 2),
    );
    return errors.reduce((sum, error) => sum + error) / errors.length / 1000;
  };
  return [
    reported('planted events', keptIn('ours').length),
    atLeast('planted events kept at 0.2 (%)', percent(keptIn('ours')), 90),
    ...KINDS.map((kind) => reported(`planted ${kind}s kept at 0.2 (%)`, percent(keptIn('ours', kind)))),
    reported('planted events kept by as many evenly spaced pieces (%)', percent(keptIn('even'))),
    atMost(
      'planted, worst error in the length of the track (%)',
      100 * Math.max(...trials.map((each) => each.lengthError)),
      3,
    ),
    reported('cuts inside a spoken word (%)', percent(cutsInWords('ours'))),
    reported('cuts inside a spoken word, with --cut-anywhere (%)', percent(cutsInWords('anywhere'))),
    reported("mean error of a word's middle (ms)", misplacement('placed')),
    reported("mean error of a word's middle, if spread over its cue (ms)", misplacement('spread')),
  ];
}
