import type { Labelled } from '#app/annotation/segment.ts';
import { lengthOf, overlap, toSeconds } from '#app/annotation/time.ts';

/** As DCASE scores it: each label is present or not in each second, and all labels are pooled. */
export function segmentF1(truth: readonly Labelled[], found: readonly Labelled[]): number {
  const [wanted, given] = [secondsOf(truth), secondsOf(found)];
  return (2 * wanted.intersection(given).size) / (wanted.size + given.size);
}

function secondsOf(segments: readonly Labelled[]): Set<string> {
  const seconds = new Set<string>();
  for (const { begin, end, label } of segments) {
    for (let second = Math.floor(toSeconds(begin)); second < toSeconds(end); second++)
      seconds.add(`${second} ${label}`);
  }
  return seconds;
}

/** An event is found by one of its label with which it shares more than half of the time that either covers. */
export function eventF1(truth: readonly Labelled[], found: readonly Labelled[]): number {
  const hits = truth.filter((event) =>
    found.some((each) => each.label === event.label && 3 * overlap(event, each) > lengthOf(event) + lengthOf(each)),
  );
  return (2 * hits.length) / (truth.length + found.length);
}
