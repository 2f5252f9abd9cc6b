import { basename, join } from 'node:path';
import { fromSeconds, type Span } from '#app/annotation/time.ts';
import { matchBoundaries } from '#app/scoring/boundaries.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { atLeast, reported, type Figure } from '../figure.ts';
import { pythonWith } from '../python.ts';
import { wholeIndex } from './analysis.ts';
import { STUDIO, truthOf, WILD } from './inputs.ts';

/** Programmes have 25 frames a second. */
const FRAME = fromSeconds(1 / 25);
/** A cut counts if it is out by no more than a frame, and the part of one by which a picture starts after its sound. */
const TOLERANCE = 1.5 * FRAME;

/** Recall alone: the truth leaves out the jumps within a shot, so the number of cuts found is only reported. */
export async function measureCuts(): Promise<Figure[]> {
  const python = await pythonWith('scenedetect-headless==0.7.2');
  const figures: Figure[] = [];
  for (const file of [STUDIO, WILD]) {
    const name = basename(file);
    const truth = cutsOf(await readIndex(truthOf(file, 'shots.csv')));
    const recallOf = (cuts: readonly number[]): number =>
      (100 * matchBoundaries(truth, cuts, TOLERANCE)) / truth.length;
    const printed = outputOf(python, [join(import.meta.dirname, 'scenedetect_cuts.py'), file]);
    const peers = Object.entries<number[]>(JSON.parse(printed)).map(([detector, frames]) => ({
      title: `${name}, PySceneDetect ${detector}`,
      cuts: frames.map((frame) => frame * FRAME),
    }));
    const ours = cutsOf((await wholeIndex(file)).track('shots'));
    figures.push(
      atLeast(`${name}, recall of cuts (%)`, recallOf(ours), Math.max(...peers.map(({ cuts }) => recallOf(cuts)))),
      reported(`${name}, cuts found for ${truth.length} listed`, ours.length),
      ...peers.flatMap(({ title, cuts }) => [
        reported(`${title}, recall (%)`, recallOf(cuts)),
        reported(`${title}, cuts found`, cuts.length),
      ]),
    );
  }
  return figures;
}

function cutsOf(shots: readonly Span[]): number[] {
  return shots.slice(1).map(({ begin }) => begin);
}
