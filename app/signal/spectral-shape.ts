import { rowCount, type Rows } from './rows.ts';

/** The columns of `spectralShape`. Places in the spectrum run from 0 at the lowest band to 1 at the highest. */
export const SHAPE_COLUMNS = ['logEnergy', 'centroid', 'spread', 'rollOff', 'logFlatness', 'entropy', 'flux'] as const;

/** The share of the energy that lies below the roll-off. */
const ROLL_OFF = 0.85;

/** For each frame of log band energies, what `SHAPE_COLUMNS` names. Only the first depends on the gain. */
export function spectralShape(logEnergies: Rows): Rows {
  const { data: logs, width: bands } = logEnergies;
  const width = SHAPE_COLUMNS.length;
  const data = new Float32Array(rowCount(logEnergies) * width);
  const energies = new Float64Array(bands);
  for (let start = 0, at = 0; start < logs.length; start += bands) {
    const before = Math.max(0, start - bands);
    let total = 0;
    let moment = 0;
    let squareMoment = 0;
    let logSum = 0;
    let weightedLogSum = 0;
    let change = 0;
    for (let band = 0; band < bands; band++) {
      const log = logs[start + band];
      const energy = (energies[band] = Math.exp(log));
      total += energy;
      moment += energy * band;
      squareMoment += energy * band * band;
      logSum += log;
      weightedLogSum += energy * log;
      change += (log - logs[before + band]) ** 2;
    }
    let rollOff = 0;
    for (let below = energies[0]; below < ROLL_OFF * total;) below += energies[++rollOff];
    const logTotal = Math.log(total);
    data[at++] = logTotal;
    data[at++] = moment / total / (bands - 1);
    data[at++] = Math.sqrt(Math.max(0, squareMoment / total - (moment / total) ** 2)) / (bands - 1);
    data[at++] = rollOff / (bands - 1);
    data[at++] = logSum / bands - logTotal + Math.log(bands);
    data[at++] = logTotal - weightedLogSum / total;
    data[at++] = Math.sqrt(change / bands);
  }
  return { data, width };
}
