import type { FoundTrack } from '#app/analysers/findings.ts';
import type { BoxKey } from '#app/annotation/box.ts';
import { relabel } from '#app/annotation/segment-edits.ts';
import { micros, span } from '#app/annotation/time.ts';
import { Reviewer } from '#app/review/reviewer.ts';
import { atMost, percentile, reported, type Figure } from '../figure.ts';
import { edited, segmentsOf, type Opened } from './desk.ts';
import { withPeople } from './first-passes.ts';
import { SCORED } from './truth.ts';

const CORRECTIONS = 12;

/** The findings of one programme, copied end to end. */
export function tiled(tracks: readonly FoundTrack[], copies: number): FoundTrack[] {
  const length = Math.max(...tracks.map(({ segments }) => segments.at(-1)?.end ?? 0)) + 60e6;
  const copy = ({ segments }: FoundTrack, by: number): FoundTrack['segments'] => {
    const later = (key: BoxKey): BoxKey => ({ ...key, time: micros(key.time + by) });
    return segments.map((each) => ({
      ...each,
      ...span(each.begin + by, each.end + by),
      boxes: each.boxes?.map(later),
      view: each.view && later(each.view),
    }));
  };
  return withPeople(
    tracks.map((track) => ({
      ...track,
      segments: Array.from({ length: copies }, (_, n) => copy(track, n * length)).flat(),
    })),
  );
}

/** Milliseconds of this thread's processor time, which other programs do not lengthen. */
function timeOf(work: () => unknown): number {
  const before = process.threadCpuUsage();
  work();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

/** Relabels segments here and there, and times what the window asks for after each. */
export function speedOf(name: string, { contents, evidence }: Opened, target: number): Figure[] {
  const reviewer = new Reviewer(evidence, null);
  const opening = timeOf(() => reviewer.propose(contents));
  const [proposals, questions]: number[][] = [[], []];
  for (let n = 0; n < CORRECTIONS; n++) {
    const segments = segmentsOf(contents, SCORED[n % 2]);
    const at = Math.floor(((n + 0.5) * segments.length) / CORRECTIONS);
    const { label } = segments.slice(at).find((other) => other.label !== segments[at].label)!;
    contents = edited(contents, relabel(contents, [segments[at]], label));
    proposals.push(timeOf(() => reviewer.propose(contents)));
    questions.push(timeOf(() => [reviewer.ask(contents, new Set()), reviewer.outlook(contents)]));
  }
  return [
    reported(`${name}, first proposal after opening (ms)`, opening),
    reported(`${name}, proposal after a correction, median (ms)`, percentile(proposals, 50)),
    atMost(`${name}, proposal after a correction, slowest (ms)`, Math.max(...proposals), target),
    reported(`${name}, next question and outlook, median (ms)`, percentile(questions, 50)),
  ];
}
