import { lengthOf, span, type Span } from '../../annotation/time.ts';
import { project, type Projection } from '../../learning/pca.ts';
import { addScaled } from '../../learning/vectors.ts';
import { flow, moveBack, type Plane, type Window } from '../../signal/optical-flow.ts';
import { centreColumns, joinRows, rowCount, sliceRows, type Rows } from '../../signal/rows.ts';
import type { Point } from '../../signal/warp.ts';
import type { Material } from '../../teaching/subject.ts';
import { followMouth, type MouthView } from '../lips/follow-mouth.ts';
import { atSteadyRate, greyLevels, type MouthRows } from '../lips/mouth-rows.ts';
import { STEP, stepAt } from './script.ts';
import type { Sentence } from './sentences.ts';

const SIDE = 24;
/** It is small, since the cost of finding components grows as the cube of its area. */
export const SHAPE_VIEW: MouthView = { width: SIDE, height: SIDE, left: -2 / 3, top: -0.32, pixelsPerEyeDistance: 18 };
/** The components are taken from the view's upper rows, which hold the lips. */
export const LIP_PIXELS = SIDE * 18;
const LIPS: Window = { left: 2, top: 2, right: 22, bottom: 16 };
/** Squared gradients, in levels, that are no more than noise. */
const STIFFNESS = 1;
const ROUNDS = { sentence: 4, frame: 2 };
/** A mouth that is out of sight for more microseconds than this has missed a sound. */
const LONGEST_ABSENCE = 200_000;

/** The lips in each frame of a stretch, less their mean there, which owes more to light and pose than to speech. */
export interface Centred extends MouthRows {
  readonly mean: Float32Array;
  /** For each frame, how far right and down of their usual place the lips were found, in eye distances. */
  readonly offsets: Rows;
}

export interface Watched extends MouthRows {
  /** The sentence, less whatever of its margins shows another shot or no face. */
  readonly shown: Span;
}

/** Null unless one face is seen, without a cut, through all the words. */
export async function watch(material: Material, sentence: Sentence): Promise<Watched | null> {
  const frames = followMouth(material.picture(), await material.faceDetector!(), SHAPE_VIEW, sentence);
  const seen = await Array.fromAsync(frames, ({ begin, end, since, cut }) => ({
    begin,
    end,
    since,
    data: greyLevels(cut()),
  }));
  const [first, last] = [sentence.words[0].begin + LONGEST_ABSENCE, sentence.words.at(-1)!.end - LONGEST_ABSENCE];
  const takes = Map.groupBy(seen, ({ since }) => since).values();
  const take = takes.find((own) => own[0].begin <= first && own.at(-1)!.end >= Math.max(first, last));
  if (!take) return null;
  return {
    shown: span(Math.max(sentence.begin, take[0].begin), Math.min(sentence.end, take.at(-1)!.end)),
    times: Float64Array.from(take, ({ begin, end }) => (begin + end) / 2),
    rows: joinRows(take.map(({ data }) => ({ data, width: data.length }))),
  };
}

export function meanRow(rows: Rows): Float32Array {
  const mean = new Float32Array(rows.width);
  for (let row = 0; row < rowCount(rows); row++)
    addScaled(mean, sliceRows(rows, row, row + 1).data, 1 / rowCount(rows));
  return mean;
}

/**
 * Landmarks are a pixel or so out, which would be a third of all the error. So a stretch is moved onto the speaker's
 * `usual` mouth, and each of its frames further from side to side, which speech never does.
 */
export function centre({ times, rows }: MouthRows, usual: Float32Array): Centred {
  const planeOf = (values: Float32Array): Plane => ({ values, side: SIDE });
  const moved = planeOf(new Float32Array(SIDE * SIDE));
  const shiftFrom = (target: Plane, plane: Plane, rounds: number, isFree: boolean): Point => {
    const shift = { x: 0, y: 0 };
    for (let round = 0; round < rounds; round++) {
      moveBack(plane, shift, moved);
      const { x, y } = flow(target, moved, LIPS, STIFFNESS);
      shift.x += x;
      if (isFree) shift.y += y;
    }
    return shift;
  };
  const own = meanRow(rows);
  const brighter = own.reduce((sum, level, pixel) => sum + level - usual[pixel], 0) / own.length;
  const whole = shiftFrom(planeOf(usual.map((level) => level + brighter)), planeOf(own), ROUNDS.sentence, true);
  const lips = { data: new Float32Array(times.length * LIP_PIXELS), width: LIP_PIXELS };
  const offsets = { data: new Float32Array(times.length * 2), width: 2 };
  for (let frame = 0; frame < times.length; frame++) {
    const plane = planeOf(sliceRows(rows, frame, frame + 1).data);
    const shift = { x: whole.x + shiftFrom(planeOf(own), plane, ROUNDS.frame, false).x, y: whole.y };
    moveBack(plane, shift, moved);
    lips.data.set(moved.values.subarray(0, LIP_PIXELS), frame * LIP_PIXELS);
    offsets.data.set(
      [shift.x, shift.y].map((pixels) => pixels / SHAPE_VIEW.pixelsPerEyeDistance),
      2 * frame,
    );
  }
  const mean = meanRow(lips);
  centreColumns(lips);
  return { times, rows: lips, mean, offsets };
}

/** The mouth's components at each step of the stretch. */
export function realTrajectory(components: Projection, { times, rows }: Centred, stretch: Span): Rows {
  const seen = { times, rows: project(components, rows) };
  return atSteadyRate(seen, stretch.begin + STEP / 2, STEP, stepAt(lengthOf(stretch)));
}
