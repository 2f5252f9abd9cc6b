import type { Span } from '../annotation/time.ts';
import type { FileTrack } from './format.ts';

// ELAN and Praat allow no overlap within a tier, so a track may need several.

/** Beyond so many, layers are tried in turn and not all searched, so that any overlap takes linear time. */
const SEARCHED = 64;

/** Deals spans, which are in order of time, into layers without overlap. Two points at one time overlap. */
export function layersOf<T extends Span>(spans: readonly T[]): T[][] {
  const layers: T[][] = [];
  let turn = 0;
  for (const each of spans) {
    const fits = (layer: readonly T[]): boolean => {
      const last = layer[layer.length - 1];
      return last.end <= each.begin && last.begin < each.end;
    };
    let index = 0;
    while (index < layers.length && index < SEARCHED && !fits(layers[index])) index++;
    if (index === SEARCHED && layers.length > SEARCHED) {
      index += turn++ % (layers.length - SEARCHED);
      if (!fits(layers[index])) index = layers.length;
    }
    (layers[index] ??= []).push(each);
  }
  return layers;
}

/** Whether overlap is best resolved into a tier for each label, as it is for speakers. */
export function hasLanes({ layout, role = 'other' }: FileTrack): boolean {
  return layout ? layout === 'lanes' : role !== 'other' && role !== 'shots';
}

/** The part of a span that is not before the recording. */
export function fromZero([begin, end]: readonly [number, number]): Span {
  return { begin: Math.max(0, begin), end: Math.max(0, end) } as Span;
}

/** Whether a segment still has the times that it was given for this span of its file. */
export function isUnmoved(segment: Span, inFile: readonly [number, number] | undefined): inFile is [number, number] {
  return inFile !== undefined && segment.begin === Math.max(0, inFile[0]) && segment.end === Math.max(0, inFile[1]);
}

export function earlyNote(file: string, count: number): string[] {
  const what = `${file} has times before the recording starts, in ${count} of its segments`;
  return count > 0 ? [`${what}: they are shown from zero, and exported to this format as they were.`] : [];
}
