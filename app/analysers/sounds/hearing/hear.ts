import { deltas } from '../../../signal/deltas.ts';
import { mfcc } from '../../../signal/mfcc.ts';
import { pickColumns, sideBySide, type Rows } from '../../../signal/rows.ts';
import { runningExtremes } from '../../../signal/running.ts';
import { SHAPE_COLUMNS, spectralShape } from '../../../signal/spectral-shape.ts';
import { BANDS, fromDecibels, stepPowers, type Energies } from './energies.ts';
import { modulation } from './modulation.ts';
import { blockMeans, difference, lessRowMeans } from './pooling.ts';
import { ripple } from './ripple.ts';
import { FRAMES_PER_STEP } from './steps.ts';

/** Steps on each side that set what is loud. */
const LOUD_REACH = 10;
/** A band counts as empty this far below the loudest step nearby, so that codecs and digital silence leave no mark. */
const FLOOR = fromDecibels(-70);
const SILENCE = fromDecibels(-130);
/** Steps on each side in which speech is likely to pause, and so to show what lies under it. */
const PAUSE_REACH = 4;
const CEPSTRA = 13;
const FRAME_CEPSTRA = 9;

/** All that is known of a stretch of sound. */
export interface Heard {
  /** A row for each step. Only the first column, its level, depends on the gain. */
  readonly measures: Rows;
  /** A row for every other frame: MFCCs and their slopes. */
  readonly cepstra: Rows;
  /** Each step's mean square. */
  readonly powers: Float32Array;
}

export function hear(energies: Energies): Heard {
  const powers = stepPowers(energies);
  const loudest = runningExtremes({ data: powers, width: 1 }, LOUD_REACH, 1);
  const logs = flooredLogs(energies, loudest.data, FRAMES_PER_STEP);
  const spectra = flooredLogs(blockMeans(energies, FRAMES_PER_STEP, 1), loudest.data, 1);
  const coarse = blockMeans(logs, 1, 4);
  const level = { data: powers.map((power, step) => Math.log(power + floorUnder(loudest.data[step]))), width: 1 };
  const measures = sideBySide([
    level,
    difference(level, runningExtremes(level, LOUD_REACH, 1)),
    ...timbre(spectra, blockMeans(coarse, FRAMES_PER_STEP, 1)),
    ...modulation(coarse),
    ...ripple(logs),
  ]);
  return { measures, cepstra: cepstraOf(blockMeans(coarse, 2, 1)), powers };
}

function floorUnder(loudest: number): number {
  return FLOOR * loudest + SILENCE;
}

function flooredLogs({ data: energies }: Rows, loudest: Float32Array, rowsPerStep: number): Rows {
  const data = new Float32Array(energies.length);
  for (let step = 0, at = 0; step < loudest.length; step++) {
    const floor = floorUnder(loudest[step]);
    for (const end = at + rowsPerStep * BANDS; at < end; at++) data[at] = Math.log(energies[at] + floor);
  }
  return { data, width: BANDS };
}

/** `spectra` are logs of mean energies, and `typical` means of logs in sixteen bands. They differ where sound is spiky. */
function timbre(spectra: Rows, typical: Rows): Rows[] {
  const coarse = blockMeans(spectra, 1, 4);
  const underneath = runningExtremes(typical, PAUSE_REACH, -1);
  const shape = [...SHAPE_COLUMNS.keys()].filter((column) => SHAPE_COLUMNS[column] !== 'logEnergy');
  return [
    lessRowMeans(coarse),
    mfcc(spectra, CEPSTRA),
    pickColumns(spectralShape(spectra), shape),
    lessRowMeans(underneath),
    blockMeans(difference(typical, underneath), 1, 2),
    blockMeans(difference(coarse, typical), 1, 2),
  ];
}

function cepstraOf(logs: Rows): Rows {
  const cepstra = mfcc(logs, FRAME_CEPSTRA);
  return sideBySide([cepstra, deltas(sideBySide([blockMeans(logs, 1, logs.width), cepstra]), 1)]);
}
