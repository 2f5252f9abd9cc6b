import { pickColumns, sideBySide, type Rows } from '../../../signal/rows.ts';
import { runningMeans } from '../../../signal/running.ts';

/** Steps on each side: about a syllable's neighbours, and about a phrase. */
const [NEAR, FAR] = [3, 10];

/** Each measure gives a feature by each of these. */
const POOLINGS: readonly ((measures: Rows) => Rows)[] = [
  (measures) => measures,
  (measures) => runningMeans(measures, NEAR),
  (measures) => runningMeans(measures, FAR),
  (measures) => runningDeviations(measures, FAR),
];

export function featureCount(measures: number): number {
  return POOLINGS.length * measures;
}

/** Every feature, a row for each step. */
export function allFeatures(measures: Rows): Rows {
  return sideBySide(POOLINGS.map((pool) => pool(measures)));
}

/** Some columns of `allFeatures`, in rising order, without the cost of the rest. */
export function chosenFeatures(measures: Rows, chosen: readonly number[]): Rows {
  const { width } = measures;
  return sideBySide(
    POOLINGS.flatMap((pool, place) => {
      const columns = chosen
        .filter((feature) => Math.floor(feature / width) === place)
        .map((feature) => feature % width);
      return columns.length > 0 ? [pool(pickColumns(measures, columns))] : [];
    }),
  );
}

function runningDeviations(rows: Rows, reach: number): Rows {
  const { data: values, width } = rows;
  const squares = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) squares[at] = values[at] * values[at];
  const { data: means } = runningMeans(rows, reach);
  const { data } = runningMeans({ data: squares, width }, reach);
  for (let at = 0; at < data.length; at++) data[at] = Math.sqrt(Math.max(0, data[at] - means[at] * means[at]));
  return { data, width };
}
