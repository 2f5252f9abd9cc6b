import { fromSeconds, span, toSeconds, type Micros } from '../../../annotation/time.ts';
import { ENVELOPE_RATE } from '../../../signal/envelope.ts';
import { listen, SILENCE } from '../locate/listen.ts';
import type { Scene } from '../scene.ts';

/** A frame takes the loudest sound this near to it, since sound and picture may be so far apart. */
const SLACK = fromSeconds(0.2);

/** The sound's amplitude at each of some frames, as a share of the loudest. It is 0 in silence. */
export async function loudnessAt(scene: Scene, times: readonly Micros[]): Promise<Float32Array> {
  const heard = span(times[0] - SLACK, times.at(-1)! + SLACK);
  const { whole } = await listen(scene, heard);
  const stepAt = (time: number): number => Math.round(toSeconds(time - heard.begin) * ENVELOPE_RATE);
  const peaks = Float32Array.from(times, (time) =>
    Math.max(0, ...whole.subarray(stepAt(time - SLACK), stepAt(time + SLACK))),
  );
  const loudest = Math.max(...peaks);
  return peaks.map((peak) => (peak > SILENCE ? peak / loudest : 0));
}
