import { timelineOf, type Contents } from '#app/annotation/contents.ts';
import { nearestFrame, type FrameTimes } from '#app/annotation/frames.ts';
import type { Id } from '#app/annotation/id.ts';
import { micros, type Micros } from '#app/annotation/time.ts';
import type { Role } from '#app/annotation/track.ts';
import type { Peaks } from '#app/api.ts';
import { soundEdges } from '#app/signal/onsets.ts';

export interface Surroundings {
  readonly contents: Contents;
  readonly frames: FrameTimes | null;
  readonly peaks: Peaks | null;
  readonly playhead: Micros;
  /** Microseconds a pixel. */
  readonly scale: number;
}

export interface Snapped {
  readonly time: Micros;
  /** Whether it found a boundary, a cut, an onset or the playhead, and not merely the frame grid. */
  readonly caught: boolean;
}

const REACH_PIXELS = 6;
/** However far the view is zoomed out, a boundary is not pulled further than this. */
const LONGEST_PULL = 500_000;

export function isSeen(role: Role): boolean {
  return role === 'faces' || role === 'costumes' || role === 'shots';
}

/**
 * Where a boundary of a track that is dragged to `time` comes to rest: on the nearest boundary, cut or playhead, else
 * on the start or end of a sound, else on a frame. What is seen always ends on a frame; what is heard need not.
 */
export function snap(around: Surroundings, role: Role, time: Micros, moving: ReadonlySet<Id>): Snapped {
  const { contents, frames, peaks, playhead, scale } = around;
  const reach = Math.min(LONGEST_PULL, REACH_PIXELS * scale);
  const window = { begin: time - reach, end: time + reach };
  const nearest = (times: number[]): number | undefined =>
    times
      .filter((each) => Math.abs(each - time) <= reach)
      .sort((one, other) => Math.abs(one - time) - Math.abs(other - time))[0];

  const boundaries = contents.tracks
    .filter((track) => !track.hidden || track.role === 'shots')
    .flatMap(({ id }) => timelineOf(contents, id).touching(window))
    .flatMap(({ id, begin, end }) => (moving.has(id) ? [] : [begin, end]));
  const onsets = (): number[] =>
    peaks && !isSeen(role)
      ? soundEdges(peaks.values, window.begin / peaks.step, window.end / peaks.step).map((index) => index * peaks.step)
      : [];
  const caught = nearest([...boundaries, playhead]) ?? nearest(onsets());
  if (caught !== undefined) return { time: micros(caught), caught: true };

  const frame = frames?.length ? frames[nearestFrame(frames, time)] : time;
  return { time: isSeen(role) || Math.abs(frame - time) <= reach ? micros(frame) : time, caught: false };
}
