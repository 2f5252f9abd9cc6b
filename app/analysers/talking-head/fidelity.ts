import { mean } from '../../learning/vectors.ts';
import { likenessOf } from '../../scoring/curve-agreement.ts';
import { joinRows, type Rows } from '../../signal/rows.ts';
import type { Fidelity } from '../../teaching/report.ts';
import { columnOf } from './trajectory.ts';

/** Of each generated trajectory to the real one in its place. */
export function fidelityOf(generated: readonly Rows[], real: readonly Rows[]): Fidelity {
  const [made, seen] = [joinRows(generated), joinRows(real)];
  const squares = made.data.reduce((sum, value, at) => sum + (value - seen.data[at]) ** 2, 0);
  return {
    error: (squares * made.width) / made.data.length,
    correlation: likenessOf(made.data, seen.data).correlation ?? 0,
    firstCorrelation: likenessOf(columnOf(made, 0), columnOf(seen, 0)).correlation ?? 0,
    variance: mean(generated.map(globalVariance)) / (mean(real.map(globalVariance)) || 1),
  };
}

function globalVariance(trajectory: Rows): number {
  let total = 0;
  for (let component = 0; component < trajectory.width; component++) {
    const values = [...columnOf(trajectory, component)];
    total += mean(values.map((value) => value ** 2)) - mean(values) ** 2;
  }
  return total;
}
