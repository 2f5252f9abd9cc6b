import { timelineOf, type Contents } from '../annotation/contents.ts';
import type { Segment } from '../annotation/segment.ts';
import { isProposal } from './proposals.ts';

/** "Is this a door?" */
export interface TaughtQuestion {
  readonly kind: 'taught';
  readonly key: string;
  readonly sample: Segment;
  /** The nearest checked segment of its label. */
  readonly example: Segment | undefined;
}

/** Those that can be seen and answered. */
export function openProposals(contents: Contents): Segment[] {
  return contents.tracks.flatMap(({ id, hidden, locked }) =>
    hidden || locked ? [] : timelineOf(contents, id).segments.filter(isProposal),
  );
}

/** The least sure comes first, since its answer teaches the most. */
export function askTaught(contents: Contents, skipped: ReadonlySet<string>): TaughtQuestion | null {
  const keyOf = ({ id }: Segment): string => `taught ${id}`;
  const sample = least(
    openProposals(contents).filter((each) => !skipped.has(keyOf(each))),
    ({ confidence }) => confidence ?? 0,
  );
  if (!sample) return null;
  const example = least(
    timelineOf(contents, sample.trackId).segments.filter(({ checked, label }) => checked && label === sample.label),
    ({ begin }) => Math.abs(begin - sample.begin),
  );
  return { kind: 'taught', key: keyOf(sample), sample, example };
}

function least(segments: readonly Segment[], measure: (segment: Segment) => number): Segment | undefined {
  return segments.reduce((best, each) => (measure(each) < measure(best) ? each : best), segments[0]);
}
