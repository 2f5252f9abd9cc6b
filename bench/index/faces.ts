import { basename } from 'node:path';
import type { Labelled } from '#app/annotation/segment.ts';
import { ratesOf, score } from '#app/scoring/score.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { atMost, reported, type Figure } from '../figure.ts';
import { timesOf, wholeIndex } from './analysis.ts';
import { STUDIO, truthOf, WILD } from './inputs.ts';

/** In percent. */
const MOST_ERROR = new Map([
  [STUDIO, 3],
  [WILD, 8],
]);

/** The faces track, scored as a diarization with no collar. */
export async function measureFaces(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [file, target] of MOST_ERROR) {
    const analysis = await wholeIndex(file);
    const [truth, found] = [await readIndex(truthOf(file, 'faces.csv')), analysis.track('faces')];
    const name = basename(file);
    figures.push(
      atMost(`${name}, DER of faces (%)`, ratesOf(score(truth, found).components).der!, target),
      reported(`${name}, face labels for ${labelsOf(truth)} people`, labelsOf(found)),
      ...timesOf(`${name}, whole index`, analysis),
    );
  }
  return figures;
}

function labelsOf(segments: readonly Labelled[]): number {
  return new Set(segments.map(({ label }) => label)).size;
}
