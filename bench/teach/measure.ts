import { Failure } from '#app/failure.ts';
import type { Benchmark } from '../benchmarks.ts';
import type { Figure } from '../figure.ts';

const PARTS: Readonly<Record<string, Benchmark['load']>> = {
  scenes: () => import('./scenes/measure.ts'),
  sounds: () => import('./sounds.ts'),
  affect: () => import('./affect.ts'),
};

/** Every part, or the one that is named, which is given the words after its name. */
export async function measure([name, ...args]: readonly string[]): Promise<Figure[]> {
  if (name !== undefined && !Object.hasOwn(PARTS, name)) {
    throw new Failure(`The teach benchmark has no part “${name}”. It has ${Object.keys(PARTS).join(', ')}.`);
  }
  const figures: Figure[] = [];
  for (const part of name === undefined ? Object.keys(PARTS) : [name]) {
    figures.push(...(await (await PARTS[part]()).measure(args)));
  }
  return figures;
}
