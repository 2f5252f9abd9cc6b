/** Samples a second at which pitch is sought. A voice's strongest harmonics lie below half of it. */
const PITCH_RATE = 4000;
/** In samples at that rate: the stretch compared with itself, and the periods of 400 Hz and 67 Hz. */
const STRETCH = 80;
const SHORTEST_PERIOD = 10;
const LONGEST_PERIOD = 60;
/** Tilts the spectrum enough that rumble does not pass for pitch. */
const TILT = 0.9;

/** A period twice as long must correlate better by this share, as every multiple of the true one correlates well. */
const OCTAVE_COST = 0.08;

export interface Pitch {
  /** The best correlation of the sound with itself one pitch period later: near 1 in a vowel. */
  readonly periodicity: Float32Array;
  /** From 67 to 400. It means something only where the periodicity is high. */
  readonly hertz: Float32Array;
}

/** For each `hop` samples, the best correlation of the sound with itself one pitch period later: near 1 in a vowel. */
export function periodicity(samples: Float32Array, sampleRate: number, hop: number): Float32Array {
  return pitch(samples, sampleRate, hop).periodicity;
}

/** For each `hop` samples, by normalised cross-correlation. */
export function pitch(samples: Float32Array, sampleRate: number, hop: number): Pitch {
  const factor = Math.round(sampleRate / PITCH_RATE);
  const low = new Float32Array(Math.ceil(samples.length / factor) + STRETCH + LONGEST_PERIOD);
  for (let at = 0; at < samples.length; at++) low[Math.floor(at / factor)] += samples[at];
  for (let at = low.length - 1; at > 0; at--) low[at] -= TILT * low[at - 1];
  const frames = Math.floor(samples.length / hop);
  const found = { periodicity: new Float32Array(frames), hertz: new Float32Array(frames) };
  const correlations = new Float64Array(LONGEST_PERIOD + 1);
  for (let frame = 0; frame < frames; frame++) {
    found.periodicity[frame] = correlate(low, Math.floor((frame * hop) / factor), correlations);
    found.hertz[frame] = sampleRate / factor / likeliestPeriod(correlations);
  }
  return found;
}

/** Writes the correlation at each period, and returns the best. */
function correlate(samples: Float32Array, start: number, correlations: Float64Array): number {
  const end = start + STRETCH;
  let energy = 0;
  for (let at = start; at < end; at++) energy += samples[at] ** 2;
  let laterEnergy = energy;
  let best = 0;
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    laterEnergy += samples[end + period - 1] ** 2 - samples[start + period - 1] ** 2;
    if (period < SHORTEST_PERIOD) continue;
    let product = 0;
    for (let at = start; at < end; at++) product += samples[at] * samples[at + period];
    correlations[period] = product > 0 && laterEnergy > 0 ? product / Math.sqrt(energy * laterEnergy) : 0;
    best = Math.max(best, correlations[period]);
  }
  return best;
}

const OCTAVE_WEIGHTS = Float64Array.from(
  { length: LONGEST_PERIOD + 1 },
  (_, period) => 1 - OCTAVE_COST * Math.log2(period),
);

/** In samples, with the fraction that a parabola through each peak gives. */
function likeliestPeriod(correlations: Float64Array): number {
  let likeliest = LONGEST_PERIOD;
  let best = 0;
  for (let period = SHORTEST_PERIOD; period < LONGEST_PERIOD; period++) {
    const peak = correlations[period];
    const after = correlations[period + 1];
    const before = period > SHORTEST_PERIOD ? correlations[period - 1] : after;
    if (peak <= before || peak < after) continue;
    const shift = (after - before) / (2 * (2 * peak - before - after));
    const worth = (peak + ((after - before) * shift) / 4) * OCTAVE_WEIGHTS[period];
    if (worth <= best) continue;
    best = worth;
    likeliest = period + shift;
  }
  return likeliest;
}
