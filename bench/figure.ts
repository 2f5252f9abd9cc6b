/** One measured number. Its name carries its unit. One that is only reported has a null `target` and `met`. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly target: number | null;
  readonly met: boolean | null;
  /** How the value must stand to the target. */
  readonly relation?: '<' | '≤' | '≥' | '>';
}

export function under(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value < target, relation: '<' };
}

export function atMost(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value <= target, relation: '≤' };
}

export function atLeast(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value >= target, relation: '≥' };
}

export function above(name: string, value: number, target: number): Figure {
  return { name, value, target, met: value > target, relation: '>' };
}

export function reported(name: string, value: number): Figure {
  return { name, value, target: null, met: null };
}

/** The least value that `percent` of the values do not exceed. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil((values.length * percent) / 100) - 1)];
}
