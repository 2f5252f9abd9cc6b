import { timelineOf, type Contents } from '../annotation/contents.ts';
import type { Segment } from '../annotation/segment.ts';
import { byTime } from '../annotation/time.ts';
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

/**
 * The least sure comes first, since its answer teaches the most. `unanswered` is the proposal last asked about, as it
 * was proposed. While its edges are being moved it stays the question, or the next nudge would land on another.
 */
export function askTaught(
  contents: Contents,
  skipped: ReadonlySet<string>,
  unanswered?: Segment,
): TaughtQuestion | null {
  const keyOf = ({ id }: Segment): string => `taught ${id}`;
  const isOpen = (segment: Segment): boolean => !skipped.has(keyOf(segment));
  const isAdjusted = (now: Segment): boolean =>
    now.id === unanswered!.id && now.checked && now.label === unanswered!.label && byTime(now, unanswered!) !== 0;
  const adjusted = unanswered && timelineOf(contents, unanswered.trackId).segments.find(isAdjusted);
  const sample = least(
    adjusted && isOpen(adjusted) ? [adjusted] : openProposals(contents).filter(isOpen),
    ({ confidence }) => confidence ?? 0,
  );
  if (!sample) return null;
  const example = least(
    timelineOf(contents, sample.trackId).segments.filter(
      (each) => each.checked && each.label === sample.label && each !== sample,
    ),
    ({ begin }) => Math.abs(begin - sample.begin),
  );
  return { kind: 'taught', key: keyOf(sample), sample, example };
}

function least(segments: readonly Segment[], measure: (segment: Segment) => number): Segment | undefined {
  return segments.reduce((best, each) => (measure(each) < measure(best) ? each : best), segments[0]);
}
