import { fromSeconds, lengthOf, span, type Span } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { chancesOf } from '../../learning/calibration.ts';
import { addScaled } from '../../learning/vectors.ts';
import { viterbi } from '../../learning/viterbi.ts';
import type { Found, Material, Proposal, Verdict } from '../../teaching/subject.ts';
import { Cuts } from '../faces/shots/cuts.ts';
import { glanceAt } from '../faces/shots/glance.ts';
import type { Picture, Progress } from '../inputs.ts';
import { scoresOf } from './classifier.ts';
import { glimpseOf, isHeld, withMotion, type Glimpse } from './glimpse.ts';
import type { SceneModel } from './model.ts';
import { glimpsesIn } from './sampling.ts';
import { meanDescription } from './study.ts';
import { describer } from './vocabulary.ts';

/** A unit of evidence is glimpsed this many times, within bounds on the time between glimpses. */
const GLIMPSES_PER_UNIT = 5;
const [SHORTEST_STEP, LONGEST_STEP] = [fromSeconds(0.3), fromSeconds(0.6)];
/** What it costs to change label inside a shot, in the margins that a unit of evidence must make up. */
const CHANGE_COST = 0.3;
const GLIMPSES_OF_WHOLE = 16;

interface Reading {
  readonly time: number;
  readonly scores: Float32Array;
  /** A slide begins at its time. A moving picture may have changed at any time since the reading before. */
  readonly isSlide: boolean;
}

/** Labels each shot, or the parts of it that differ, in one pass over the frames. */
export async function findScenes(model: SceneModel, material: Material, progress: Progress): Promise<Found> {
  const { shots, readings } = await watch(model, material.picture(), progress);
  let next = 0;
  const segments = shots.flatMap((shot) => {
    const first = next;
    while (next < readings.length && readings[next].time < shot.end) next++;
    // A shot too brief to be glimpsed takes after the one before.
    return labelShot(model, shot, readings.slice(Math.min(first, next - 1), next));
  });
  progress(1);
  return { segments };
}

/** The likeliest label of a whole file. Its confidence is low where background is likelier still. */
export async function judgeWhole(model: SceneModel, material: Material): Promise<Verdict> {
  const [glimpses] = await glimpsesIn(material.picture(), [span(0, material.duration)], GLIMPSES_OF_WHOLE);
  if (glimpses.length === 0) throw new Failure(`${material.name} has no picture that can be read.`);
  const scores = scoresOf(model.detectors, meanDescription(glimpses.map(describer(model.vocabularies))));
  const best = scores.indexOf(Math.max(...scores.subarray(0, model.labels.length)));
  return { label: model.labels[best], confidence: chancesOf(scores, model.sharpness)[best] };
}

/** Only scores are kept, so cuts may be settled long after their frames have gone. */
async function watch(
  model: SceneModel,
  picture: Picture,
  progress: Progress,
): Promise<{ shots: Span[]; readings: Reading[] }> {
  const step = Math.min(LONGEST_STEP, Math.max(SHORTEST_STEP, model.unit / GLIMPSES_PER_UNIT));
  const describe = describer(model.vocabularies);
  const cuts = new Cuts();
  const readings: Reading[] = [];
  const read = (glimpse: Glimpse): void =>
    void readings.push({
      time: glimpse.time,
      scores: scoresOf(model.detectors, describe(glimpse)),
      isSlide: !glimpse.later,
    });
  let waiting: Glimpse | null = null;
  let due = 0;
  for await (const frame of picture.frames()) {
    const jolted = cuts.see(frame, glanceAt(frame)) === frame.begin;
    // A cut is no motion: a glimpse from just before one is taken again after it.
    if (jolted) [waiting, due] = [null, 0];
    const moving: Glimpse | null = waiting && withMotion(waiting, frame);
    if (moving) read(moving);
    if (moving) waiting = null;
    if (!waiting && frame.begin >= due) {
      const glimpse = glimpseOf(frame, picture);
      if (isHeld(frame)) read(glimpse);
      else waiting = glimpse;
      due = frame.begin + step;
    }
    if (frame.end < picture.duration) progress(frame.end / picture.duration);
  }
  if (waiting && readings.length === 0) read(waiting);
  return { shots: cuts.finish(), readings };
}

function labelShot(
  { labels, detectors, sharpness, unit }: SceneModel,
  shot: Span,
  readings: readonly Reading[],
): Proposal[] {
  const edge = (index: number): number => {
    if (index === 0 || index === readings.length) return index === 0 ? shot.begin : shot.end;
    const { time, isSlide } = readings[index];
    return isSlide ? time : (readings[index - 1].time + time) / 2;
  };
  const lengthAt = (index: number): number => edge(index + 1) - edge(index);
  const path = viterbi(
    readings.length,
    detectors.length,
    (index, into) => readings[index].scores.forEach((score, kind) => (into[kind] = (score * lengthAt(index)) / unit)),
    () => CHANGE_COST,
  );
  const proposals: Proposal[] = [];
  for (let first = 0, last = 1; first < path.length; first = last++) {
    while (path[last] === path[first]) last++;
    if (path[first] === labels.length) continue;
    const stretch = span(edge(first), edge(last));
    const mean = new Float32Array(detectors.length);
    for (let index = first; index < last; index++)
      addScaled(mean, readings[index].scores, lengthAt(index) / lengthOf(stretch));
    proposals.push({ ...stretch, label: labels[path[first]], confidence: chancesOf(mean, sharpness)[path[first]] });
  }
  return proposals;
}
