import { deltas } from '../../signal/deltas.ts';
import { quantile } from '../../signal/levels.ts';
import { FRAMES_PER_SECOND, MelBank } from '../../signal/mel.ts';
import { mfcc } from '../../signal/mfcc.ts';
import { joinRows, rowCount, sideBySide, type Rows } from '../../signal/rows.ts';
import { SAMPLE_RATE, type Progress, type Sound } from '../inputs.ts';

export const BANDS = 26;
const CEPSTRA = 13;
export const CEPSTRUM_WIDTH = CEPSTRA + 1;
/** Microseconds from one frame of sound to the next. */
export const FRAME = 1e6 / FRAMES_PER_SECOND;
const HOP = SAMPLE_RATE / FRAMES_PER_SECOND;
/** Samples of silence put first, which centre each 25 ms window on its own 10 ms. */
const LEAD = 120;
/** The share of a stretch's frames that are quieter than its loud vowels, and than its pauses. */
const [LOUD, QUIET] = [0.97, 0.15];
/** A band is never taken to be weaker than this share of the loud vowels, so that all quiet rooms sound alike. */
const FLOOR = 1e-6;

/** The energy in each mel band, for every 10 ms. Those of two sounds add up to about those of their mix. */
export async function hear(sound: Sound, progress?: Progress): Promise<Rows> {
  const bank = new MelBank(SAMPLE_RATE, BANDS);
  const parts: Rows[] = [{ data: new Float32Array(0), width: BANDS }];
  let waiting = new Float32Array(LEAD);
  let frames = 0;
  for await (const chunk of sound.samples()) {
    const samples = joinRows([waiting, chunk].map((data) => ({ data, width: 1 }))).data;
    const count = Math.max(0, Math.floor((samples.length - 2 * LEAD) / HOP));
    parts.push({ data: bank.logEnergies(samples, 0, count).data.map(Math.exp), width: BANDS });
    waiting = samples.slice(count * HOP);
    progress?.(Math.min(1, ((frames += count) * FRAME) / sound.duration));
  }
  return joinRows(parts);
}

export function frameEnergies({ data, width }: Rows): Float32Array {
  const totals = new Float32Array(data.length / width);
  for (let at = 0; at < data.length; at++) totals[Math.floor(at / width)] += data[at];
  return totals;
}

/** Decibels by which the loud vowels of a stretch stand above its pauses. */
export function clearnessOf(energies: Rows): number {
  const totals = frameEnergies(energies);
  return 10 * Math.log10(quantile(totals, LOUD) / quantile(totals, QUIET));
}

/** The shape of the spectrum and the level in each frame, whatever the gain of the recording. */
export function cepstraOf(energies: Rows): Rows {
  const totals = frameEnergies(energies);
  const loud = quantile(totals, LOUD);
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
