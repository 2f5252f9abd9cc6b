import { basename } from 'node:path';
import type { Frame, Picture } from '#app/analysers/inputs.ts';
import { holds, lengthOf, overlap, toSeconds } from '#app/annotation/time.ts';
import type { Example, Source } from '#app/teaching/subject.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { openPicture } from '#main/media/picture.ts';
import { probeMedia } from '#main/media/probe.ts';
import { truthOf } from '../../index/inputs.ts';

/** By the number of people who are seen. */
const SHOT_TYPES: Readonly<Record<number, string>> = { 0: 'card', 1: 'single', 2: 'two-shot', 4: 'four-way' };
/** How the middle of the view moves across and down, and how the view grows. */
const MOVES: Readonly<Record<string, readonly number[]>> = {
  fixed: [0, 0, 0],
  'pan left': [-1, 0, 0],
  'pan right': [1, 0, 0],
  'tilt up': [0, -1, 0],
  'zoom in': [0, 0, -2],
  'zoom out': [0, 0, 2],
};
/** The view's side, and the most that its middle travels in a shot and in a second, as shares of the picture. */
const [VIEW, MOST_TRAVEL, FASTEST] = [0.7, 0.28, 0.1];

export async function sourceOf(file: string, examples: readonly Example[]): Promise<Source> {
  const media = await probeMedia(file);
  const sound = (): never => {
    throw new Error('Scenes need no sound.');
  };
  const material = { name: basename(file), duration: media.duration, sound, picture: () => openPicture(media) };
  return { ...material, examples, background: [], ratings: [], traces: [] };
}

/** A programme with each shot labelled by its type. */
export async function shotTypes(file: string): Promise<Source> {
  const [shots, faces] = await Promise.all(
    ['shots.csv', 'faces.csv'].map((suffix) => readIndex(truthOf(file, suffix))),
  );
  const examples = shots.map((shot) => ({
    ...shot,
    group: shot.label,
    label: SHOT_TYPES[faces.filter((face) => overlap(face, shot) > 0).length],
  }));
  return sourceOf(file, examples);
}

/** The same through a camera that makes each move in turn. Cards, on which no move shows, are left out. */
export function cameraMoves(source: Source): Source {
  const names = Object.keys(MOVES);
  const examples = source.examples
    .filter(({ label }) => label !== SHOT_TYPES[0])
    .map((shot, index) => ({ ...shot, label: names[index % names.length] }));
  function filmed(frame: Frame): Frame {
    const shot = examples.find((example) => holds(example, frame.begin));
    if (!shot) return frame;
    const travel = Math.min(MOST_TRAVEL, FASTEST * toSeconds(lengthOf(shot)));
    const along = travel * ((frame.begin - shot.begin) / lengthOf(shot) - 0.5);
    const [across, down, growth] = MOVES[shot.label].map((rate) => rate * along);
    const side = VIEW + growth;
    const view = { x: (1 - side) / 2 + across, y: (1 - side) / 2 + down, width: side, height: side };
    return { ...frame, draw: (target) => frame.draw(target, view) };
  }
  const picture = (): Picture => ({
    ...source.picture(),
    async *frames(from) {
      for await (const frame of source.picture().frames(from)) yield filmed(frame);
    },
  });
  return { ...source, examples, picture };
}
