/** The Teager-Kaiser energy at a sample. For an oscillation it is amplitude² × sin²(frequency). */
export function teagerEnergy(samples: ArrayLike<number>, at: number): number {
  return samples[at] * samples[at] - samples[at - 1] * samples[at + 1];
}

/** The mean Teager energy of the backward and forward differences. It reads two samples on each side. */
export function differenceEnergy(samples: ArrayLike<number>, at: number): number {
  const earliest = samples[at - 1] - samples[at - 2];
  const backward = samples[at] - samples[at - 1];
  const forward = samples[at + 1] - samples[at];
  const latest = samples[at + 2] - samples[at + 1];
  return (backward * backward - earliest * forward + forward * forward - backward * latest) / 2;
}

export interface Modulation {
  readonly amplitude: number;
  /** In radians a sample. */
  readonly frequency: number;
}

/**
 * Splits the energy of a narrow band into amplitude and frequency (DESA-1), from the two energies at one sample or
 * their means over several. Both are zero where the energies are not those of an oscillation.
 */
export function separateEnergy(energy: number, ofDifference: number): Modulation {
  const cosine = 1 - ofDifference / (2 * energy);
  if (!(energy > 0 && Math.abs(cosine) < 1)) return { amplitude: 0, frequency: 0 };
  return { amplitude: Math.sqrt(energy / (1 - cosine * cosine)), frequency: Math.acos(cosine) };
}
