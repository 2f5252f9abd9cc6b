import { Failure } from '#app/failure.ts';
import type { Benchmark } from './benchmarks.ts';
import type { Figure } from './figure.ts';

/** Measures every part, or the one that is named, which is given the words after its name. */
export function inParts(
  benchmark: string,
  parts: Readonly<Record<string, Benchmark['load']>>,
): (args: readonly string[]) => Promise<Figure[]> {
  return async ([name, ...args]) => {
    if (name !== undefined && !Object.hasOwn(parts, name)) {
      throw new Failure(`The ${benchmark} benchmark has no part “${name}”. It has ${Object.keys(parts).join(', ')}.`);
    }
    const figures: Figure[] = [];
    for (const part of name === undefined ? Object.keys(parts) : [name]) {
      figures.push(...(await (await parts[part]()).measure(args)));
    }
    return figures;
  };
}
