/** Steps of the envelope that are compared on each side of an edge: 80 ms of 10 ms peaks, about a short syllable. */
const REACH = 8;
/** How much louder one side must be than the other: 12 dB. */
const CONTRAST = 4;
/** Below this magnitude out of 32767 (-60 dB), differences are noise. */
const FLOOR = 32;

/** The indexes between `from` and `to` at which sound starts after a pause, or stops before one. */
export function soundEdges(envelope: ArrayLike<number>, from: number, to: number): number[] {
  const level = (start: number): number => {
    let sum = 0;
    for (let index = start; index < start + REACH; index++) sum += Math.log(Math.max(FLOOR, envelope[index] ?? 0));
    return sum / REACH;
  };
  const first = Math.floor(from) - REACH;
  const contrasts = Array.from({ length: Math.ceil(to) + REACH - first + 1 }, (_, offset) =>
    Math.abs(level(first + offset) - level(first + offset - REACH)),
  );
  const edges: number[] = [];
  for (let offset = REACH; offset < contrasts.length - REACH; offset++) {
    const near = contrasts.slice(offset - REACH, offset + REACH + 1);
    const isStrongest = near.indexOf(Math.max(...near)) === REACH;
    if (isStrongest && contrasts[offset] >= Math.log(CONTRAST)) edges.push(first + offset);
  }
  return edges;
}
