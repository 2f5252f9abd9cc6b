import { toSeconds } from '../../annotation/time.ts';
import { quantile } from '../../signal/levels.ts';
import { runningQuantile } from '../../signal/running.ts';
import { SampleReader } from '../../signal/sample-reader.ts';
import { differenceEnergy, separateEnergy, teagerEnergy, type Modulation } from '../../signal/teager.ts';
import { SAMPLE_RATE, type Progress, type Sound } from '../inputs.ts';
import { normalised, STEP, stepsIn } from './curves.ts';

/** The centres of the Gabor filters, in hertz. Each is as wide as the way to its neighbours. */
const CENTRES = [250, 650, 1150, 1800, 2650, 3750, 5100, 6700];
const HOP = toSeconds(STEP * SAMPLE_RATE);
/** A band's Teager energy varies slowly, so the filters are worked out only every so many samples (2.5 ms). */
const STRIDE = 40;
const POINTS = HOP / STRIDE;
/** Samples that are read beyond a step, for the longest filter. */
const MARGIN = 64;
const STEPS_A_READ = 50;
/** An amplitude of -50 dB. A recording that varies by less is silent. */
const LEAST_AMPLITUDE = 0.003;
/** A band counts only if it varies by this share of the recording's everyday amplitude (-26 dB). */
const FAINTEST_BAND = 0.05;
/** A band's level is what it holds through most of so many steps on each side, which a syllable does not fill. */
const LASTING = { reach: 5, share: 0.3 };
/** The quantile taken for a band's everyday peaks. It is high, since the greatest of eight bands counts. */
const BAND_PEAKS = 0.98;
/** Hertz. */
const MID_SPEECH = 1000;

function rootEnergyOf(amplitude: number, hertz: number): number {
  return amplitude * Math.sin((2 * Math.PI * hertz) / SAMPLE_RATE);
}

/** A cosine under a Gaussian, with a gain of 1 at its centre and of a half midway to the next. */
function gaborFilter(band: number): Float32Array {
  const spacing = Math.abs(CENTRES[band] - CENTRES[band === 0 ? 1 : band - 1]);
  const deviation = (SAMPLE_RATE * Math.sqrt(2 * Math.LN2)) / (Math.PI * spacing);
  const reach = Math.ceil(2.5 * deviation);
  const carrier = (tap: number): number => Math.cos((2 * Math.PI * CENTRES[band] * (tap - reach)) / SAMPLE_RATE);
  const bell = Float32Array.from({ length: 2 * reach + 1 }, (_, tap) =>
    Math.exp(-(((tap - reach) / deviation) ** 2) / 2),
  );
  // Without this the lowest band would pass a recorder's constant offset.
  const offset =
    bell.reduce((sum, height, tap) => sum + height * carrier(tap), 0) / bell.reduce((sum, height) => sum + height);
  const taps = bell.map((height, tap) => height * (carrier(tap) - offset));
  const gain = taps.reduce((sum, weight, tap) => sum + weight * carrier(tap), 0);
  return taps.map((weight) => weight / gain);
}

const FILTERS = CENTRES.map((_, band) => gaborFilter(band));
const filtered = new Float64Array(5);

/** Puts a filter's output at a sample and its two neighbours into `filtered`, from `place` on. */
function filterThree(samples: Float32Array, taps: Float32Array, at: number, place: number): void {
  const first = at - (taps.length >> 1);
  let [before, here, after] = [0, 0, 0];
  let [older, old] = [samples[first - 1], samples[first]];
  for (let tap = 0; tap < taps.length; tap++) {
    const newest = samples[first + tap + 1];
    before += taps[tap] * older;
    here += taps[tap] * old;
    after += taps[tap] * newest;
    older = old;
    old = newest;
  }
  filtered[place] = before;
  filtered[place + 1] = here;
  filtered[place + 2] = after;
}

/**
 * Of the step that begins at `from`: the greatest mean Teager energy of any band, and that band's modulation. Every
 * band's mean energy is left in `energies`.
 */
export function dominantModulation(
  samples: Float32Array,
  from: number,
  energies: Float32Array,
): Modulation & { energy: number } {
  let [dominant, energy] = [FILTERS[0], 0];
  for (const [band, taps] of FILTERS.entries()) {
    let sum = 0;
    for (let at = from; at < from + HOP; at += STRIDE) {
      filterThree(samples, taps, at, 0);
      sum += teagerEnergy(filtered, 1);
    }
    energies[band] = Math.max(0, sum / POINTS);
    if (sum > energy) [dominant, energy] = [taps, sum];
  }
  let ofDifference = 0;
  for (let at = from; at < from + HOP; at += STRIDE) {
    filterThree(samples, dominant, at - 1, 0);
    filterThree(samples, dominant, at + 1, 2);
    ofDifference += differenceEnergy(filtered, 2);
  }
  return { energy: energy / POINTS, ...separateEnergy(energy / POINTS, ofDifference / POINTS) };
}

/** The mean of the dominant band's energy, amplitude and frequency, or how unusual any band is, whichever is more. */
export async function audioSaliency(sound: Sound, progress: Progress): Promise<Float32Array> {
  const count = stepsIn(sound.duration);
  const [rootEnergies, amplitudes, frequencies] = [0, 1, 2].map(() => new Float32Array(count));
  const bands = CENTRES.map(() => new Float32Array(count));
  const energies = new Float32Array(CENTRES.length);
  const reader = new SampleReader(sound.samples());
  const block = new Float32Array(STEPS_A_READ * HOP + 2 * MARGIN);
  try {
    for (let first = 0; first < count; first += STEPS_A_READ) {
      const lead = first === 0 ? MARGIN : 0;
      block.fill(0).set(await reader.read(first * HOP - MARGIN + lead, block.length - lead), lead);
      for (let step = first; step < Math.min(count, first + STEPS_A_READ); step++) {
        const { energy, amplitude, frequency } = dominantModulation(block, MARGIN + (step - first) * HOP, energies);
        for (let band = 0; band < bands.length; band++) bands[band][step] = Math.sqrt(energies[band]);
        [rootEnergies[step], amplitudes[step], frequencies[step]] = [Math.sqrt(energy), amplitude, frequency];
      }
      progress(first / count);
    }
  } finally {
    await reader.close();
  }
  const [energy, amplitude] = [
    normalised(rootEnergies, rootEnergyOf(LEAST_AMPLITUDE, MID_SPEECH)),
    normalised(amplitudes, LEAST_AMPLITUDE),
  ];
  const unusual = unusualness(bands, Math.max(LEAST_AMPLITUDE, FAINTEST_BAND * quantile(amplitudes, 0.95)));
  return energy.map((level, step) => {
    // Hiss has the highest frequency of all, so a frequency counts only as far as there is energy at it.
    const frequency = level * Math.sqrt(frequencies[step] / Math.PI);
    return Math.max(unusual[step], (level + amplitude[step] + frequency) / 3);
  });
}

/**
 * How far the most unusual band stands above what the recording tends to have in it. The dominant band cannot show
 * a bark or a bell that is no louder than the talk around it.
 */
function unusualness(bands: readonly Float32Array[], leastAmplitude: number): Float32Array {
  const most = new Float32Array(bands[0].length);
  bands.forEach((rootEnergies, band) => {
    const lasting = runningQuantile(rootEnergies, LASTING.reach, LASTING.share);
    const scaled = normalised(lasting, rootEnergyOf(leastAmplitude, CENTRES[band]), BAND_PEAKS);
    for (let step = 0; step < most.length; step++) most[step] = Math.max(most[step], scaled[step]);
  });
  return most;
}
