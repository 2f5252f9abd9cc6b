/** Samples a second at which pitch is sought. A voice's strongest harmonics lie below half of it. */
const PITCH_RATE = 4000;
/** In samples at that rate: the stretch compared with itself, and the periods of 400 Hz and 67 Hz. */
const STRETCH = 80;
const SHORTEST_PERIOD = 10;
const LONGEST_PERIOD = 60;
/** Tilts the spectrum enough that rumble does not pass for pitch. */
const TILT = 0.9;

/** For each `hop` samples, the best correlation of the sound with itself one pitch period later: near 1 in a vowel. */
export function periodicity(samples: Float32Array, sampleRate: number, hop: number): Float32Array {
  const factor = Math.round(sampleRate / PITCH_RATE);
  const low = new Float32Array(Math.ceil(samples.length / factor) + STRETCH + LONGEST_PERIOD);
  for (let at = 0; at < samples.length; at++) low[Math.floor(at / factor)] += samples[at];
  for (let at = low.length - 1; at > 0; at--) low[at] -= TILT * low[at - 1];
  return Float32Array.from({ length: Math.floor(samples.length / hop) }, (_, frame) =>
    bestCorrelation(low, Math.floor((frame * hop) / factor)),
  );
}

function bestCorrelation(samples: Float32Array, start: number): number {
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
    if (product > 0 && laterEnergy > 0) best = Math.max(best, product / Math.sqrt(energy * laterEnergy));
  }
  return best;
}
