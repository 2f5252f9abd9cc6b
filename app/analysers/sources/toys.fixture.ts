import type { Box } from '../../annotation/box.ts';
import { fromSeconds, span, toSeconds } from '../../annotation/time.ts';
import { seeded } from '../../learning/random.ts';
import type { Point } from '../../signal/warp.ts';
import { SAMPLE_RATE, type RgbImage } from '../inputs.ts';
import type { Scene } from './scene.ts';

/** A striped disc. Times are in seconds, and places are shares of the picture. */
export interface Toy {
  readonly colour: readonly number[];
  placeAt(time: number): Point;
  amplitudeAt(time: number): number;
}

/** In heights of the picture. */
const RADIUS = 0.11;
const [WIDTH, HEIGHT] = [320, 180];
export const [RED, GREEN] = [
  [215, 70, 50],
  [60, 170, 80],
];

/** Times from `from` to `to`, each from `least` to `most` after the last. */
export function beats(seed: number, from: number, to: number, least: number, most: number): number[] {
  const random = seeded(seed);
  const times: number[] = [];
  for (let time = from; time < to; time += least + (most - least) * random()) times.push(time);
  return times;
}

/** Rattles for a third of a second at each time. */
export function shaker(home: Point, colour: number[], times: number[]): Toy {
  const strength = (time: number) => {
    const since = time - (times.findLast((each) => each <= time) ?? -Infinity);
    return since < 0.33 ? Math.sin((Math.PI * since) / 0.33) : 0;
  };
  return {
    colour,
    placeAt: (time) => ({
      x: home.x + 0.02 * strength(time) * Math.sin(37 * time),
      y: home.y + 0.03 * strength(time) * Math.cos(37 * time),
    }),
    amplitudeAt: (time) => 0.3 * strength(time),
  };
}

/** Rises, falls, and stops dead with a knock at each time. */
export function mallet(home: Point, colour: number[], times: number[]): Toy {
  return {
    colour,
    placeAt(time) {
      const until = (times.find((each) => each > time) ?? Infinity) - time;
      return { x: home.x, y: home.y - (until < 0.3 ? 0.15 * Math.sin(Math.PI * (1 - until / 0.3) ** 2) : 0) };
    },
    amplitudeAt: (time) => 0.5 * Math.exp(-25 * (time - (times.findLast((each) => each <= time) ?? -Infinity))),
  };
}

/** Never rests, and bounces with a knock at each time. */
export function ball(home: Point, colour: number[], times: number[]): Toy {
  return {
    ...mallet(home, colour, times),
    placeAt(time) {
      const [last, next] = [
        times.findLast((each) => each <= time) ?? -0.2,
        times.find((each) => each > time) ?? times.at(-1)! + 1,
      ];
      return { x: home.x, y: home.y + 0.2 - 0.4 * Math.sin((Math.PI * (time - last)) / (next - last)) };
    },
  };
}

/** Swings for ever without a sound, further and faster than the others move. */
export function pendulum(home: Point, colour: number[], hertz: number): Toy {
  const swing = (time: number) => Math.sin(2 * Math.PI * hertz * time);
  return {
    colour,
    placeAt: (time) => ({ x: home.x + 0.12 * swing(time), y: home.y - 0.08 * swing(time) ** 2 }),
    amplitudeAt: () => 0,
  };
}

export function muted(toy: Toy): Toy {
  return { ...toy, amplitudeAt: () => 0 };
}

/** Whether a place on the picture is on a toy that is at `centre`. */
export function isOn(centre: Point, x: number, y: number): boolean {
  return (((x - centre.x) * WIDTH) / HEIGHT) ** 2 + (y - centre.y) ** 2 < RADIUS ** 2;
}

/** Toys before a chequered wall. The sound comes `delay` seconds after the picture. */
export function toyScene(toys: readonly Toy[], seconds: number, { delay = 0, frameRate = 25 } = {}): Scene {
  function draw(time: number, { width, height, data }: RgbImage, region: Box = { x: 0, y: 0, width: 1, height: 1 }) {
    const centres = toys.map((toy) => toy.placeAt(time));
    for (let pixel = 0; pixel < width * height; pixel++) {
      const x = region.x + (region.width * ((pixel % width) + 0.5)) / width;
      const y = region.y + (region.height * (Math.floor(pixel / width) + 0.5)) / height;
      let on = centres.length - 1;
      while (on >= 0 && !isOn(centres[on], x, y)) on--;
      const shade =
        on < 0
          ? 0.85 + 0.15 * (((x * 12) ^ (y * 7)) & 1)
          : 0.85 + 0.15 * Math.sin(90 * (x - centres[on].x + y - centres[on].y));
      for (let channel = 0; channel < 3; channel++)
        data[3 * pixel + channel] = shade * (on < 0 ? 170 + 25 * channel : toys[on].colour[channel]);
    }
  }
  async function* frames(from: number = 0) {
    for (let index = Math.floor(toSeconds(from) * frameRate); index < seconds * frameRate; index++) {
      const shown = span(fromSeconds(index / frameRate), fromSeconds((index + 1) / frameRate));
      yield { ...shown, draw: (target: RgbImage, region?: Box) => draw(index / frameRate, target, region) };
    }
  }
  const random = seeded(1);
  const sound = Float32Array.from({ length: seconds * SAMPLE_RATE }, (_, sample) =>
    toys.reduce((sum, toy) => sum + toy.amplitudeAt(sample / SAMPLE_RATE - delay) * (2 * random() - 1), 0),
  );
  return {
    picture: { duration: fromSeconds(seconds), width: WIDTH, height: HEIGHT, frames },
    async hear({ begin, end }) {
      const [first, last] = [begin, end].map((time) => Math.round(toSeconds(time) * SAMPLE_RATE));
      return Float32Array.from({ length: last - first }, (_, index) => sound[first + index] ?? 0);
    },
  };
}
