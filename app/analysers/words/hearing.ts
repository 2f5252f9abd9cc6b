import { deltas } from '../../signal/deltas.ts';
import { quantile } from '../../signal/levels.ts';
import { bandGains, FRAMES_PER_SECOND, MelBank } from '../../signal/mel.ts';
import { mfcc } from '../../signal/mfcc.ts';
import { joinRows, rowCount, sideBySide, type Rows } from '../../signal/rows.ts';
import { SAMPLE_RATE, type Sound } from '../inputs.ts';

export const BANDS = 26;
const CEPSTRA = 19;
export const CEPSTRUM_WIDTH = CEPSTRA + 1;
/** Microseconds from one frame of sound to the next. */
export const FRAME = 1e6 / FRAMES_PER_SECOND;
const HOP = SAMPLE_RATE / FRAMES_PER_SECOND;
/** Samples of silence put first, which centre each 25 ms window on its own 10 ms. */
const LEAD = 120;
/** The share of a stretch's frames that are quieter than its pauses usually are. */
const QUIET = 0.15;
/** A band is never taken to be weaker than this share of the loud vowels, so that all quiet rooms sound alike. */
const FLOOR = 1e-8;

/** The energy in each mel band, for every 10 ms. Those of two sounds add up to about those of their mix. */
export async function hear(sound: Sound): Promise<Rows> {
  const bank = new MelBank(SAMPLE_RATE, BANDS);
  const gains = bandGains(SAMPLE_RATE, BANDS);
  const parts: Rows[] = [{ data: new Float32Array(0), width: BANDS }];
  let waiting = new Float32Array(LEAD);
  for await (const chunk of sound.samples()) {
    const samples = joinRows([waiting, chunk].map((data) => ({ data, width: 1 }))).data;
    const count = Math.max(0, Math.floor((samples.length - 2 * LEAD) / HOP));
    const { data } = bank.logEnergies(samples, 0, count);
    for (let at = 0; at < data.length; at++) data[at] = gains[at % BANDS] * Math.exp(data[at]);
    parts.push({ data, width: BANDS });
    waiting = samples.slice(count * HOP);
  }
  return joinRows(parts);
}

export function frameEnergies({ data, width }: Rows): Float32Array {
  const totals = new Float32Array(data.length / width);
  for (let at = 0; at < data.length; at++) totals[Math.floor(at / width)] += data[at];
  return totals;
}

/** The energy of the loud vowels: half of all the energy is in louder frames. Pauses do not change it. */
export function loudnessOf(energies: Rows): number {
  const totals = frameEnergies(energies).sort();
  let rest = totals.reduce((sum, total) => sum + total, 0) / 2;
  return totals.find((total) => (rest -= total) <= 0) ?? 1;
}

/** Decibels by which the loud vowels stand above the pauses. */
export function clearnessOf(energies: Rows, loud: number): number {
  return 10 * Math.log10(loud / quantile(frameEnergies(energies), QUIET));
}

/** The shape of the spectrum and the level in each frame, whatever the gain of the recording. */
export function cepstraOf(energies: Rows, loud: number = loudnessOf(energies)): Rows {
  const totals = frameEnergies(energies);
  const logs = new Float32Array(energies.data.length);
  for (let at = 0; at < logs.length; at++) logs[at] = Math.log(energies.data[at] / loud + FLOOR);
  const levels = totals.map((total) => Math.log(total / loud + BANDS * FLOOR));
  return sideBySide([mfcc({ data: logs, width: BANDS }, CEPSTRA), { data: levels, width: 1 }]);
}

/** What phone models listen to: cepstra, with their slopes and curvatures. */
export function phoneFeatures(energies: Rows): Rows {
  const cepstra = cepstraOf(energies);
  const slopes = deltas(cepstra);
  return sideBySide([cepstra, slopes, deltas(slopes)]);
}

/** The frame boundary nearest to a time, within `rows`. */
export function frameAt(time: number, rows: Rows): number {
  return Math.max(0, Math.min(rowCount(rows), Math.round(time / FRAME)));
}
