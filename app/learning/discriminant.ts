import { pickRows, rowCount, type Rows } from '../signal/rows.ts';
import { symmetricEigen } from './eigen.ts';
import { fitPca, project, type Projection } from './pca.ts';
import { addScaled, dot } from './vectors.ts';

/** This share of the mean variance is added to every variance, so that few rows can still be whitened. */
const RIDGE = 1e-3;
/** Both errors are alike along axes that hold only noise, so with a small ridge those would be chosen by chance. */
const LDG_RIDGE = 3;
const NEIGHBOURS = 6;
/** Keeps the weights of neighbours that nearly coincide finite, as a share of their squared distances. */
const NEIGHBOUR_RIDGE = 0.01;

/**
 * The axes along which `wanted` varies most while `unwanted` has variance one: a generalised eigenproblem, solved by
 * whitening. The mean is that of `wanted`.
 */
export function fitContrast(wanted: Rows, unwanted: Rows, dimensions: number, share: number = RIDGE): Projection {
  const { width } = wanted;
  const { axes, variances } = fitPca(unwanted, width);
  const ridge = (share * variances.reduce((sum, each) => sum + each)) / width || 1;
  const whitening = axes.data.map((weight, at) => weight / Math.sqrt(variances[Math.floor(at / width)] + ridge));
  const mean = meanRow(wanted);
  const turned = fitPca(project({ mean, axes: { data: whitening, width } }, wanted), dimensions).axes;
  const data = new Float32Array(turned.data.length);
  turned.data.forEach((weight, at) =>
    addScaled(rowOf({ data, width }, Math.floor(at / width)), rowOf({ data: whitening, width }, at % width), weight),
  );
  return { mean, axes: { data, width } };
}

/** Linear discriminant analysis: the classes' means lie far apart, for the spread within them. Classes count alike. */
export function fitLda(rows: Rows, classes: readonly number[], dimensions: number): Projection {
  const members = [...Map.groupBy(classes.keys(), (row) => classes[row]).values()];
  const means = { data: new Float32Array(members.length * rows.width), width: rows.width };
  const within = { data: rows.data.slice(), width: rows.width };
  members.forEach((own, place) => {
    const mean = meanRow(pickRows(rows, own));
    rowOf(means, place).set(mean);
    for (const row of own) addScaled(rowOf(within, row), mean, -1);
  });
  return fitContrast(means, within, dimensions);
}

/**
 * The local discriminant graph: each row is rebuilt badly by its nearest neighbours of other classes, for how well
 * those of its own class rebuild it. Time grows as the square of the rows.
 */
export function fitLdg(rows: Rows, classes: readonly number[], dimensions: number): Projection {
  const [own, other] = [true, false].map((isOwn) => rebuildingErrors(rows, classes, isOwn));
  return { ...fitContrast(other, own, dimensions, LDG_RIDGE), mean: meanRow(rows) };
}

/** Local eigenvector analysis: the rows vary much, for how well their neighbours of the same class rebuild them. */
export function fitLea(rows: Rows, classes: readonly number[], dimensions: number): Projection {
  return fitContrast(rows, rebuildingErrors(rows, classes, true), dimensions);
}

/** Each row, less the blend of its neighbours that is nearest to it. Zero where it has none. */
function rebuildingErrors(rows: Rows, classes: readonly number[], isOwn: boolean): Rows {
  const all = classes.map((_, row) => rowOf(rows, row));
  const squares = all.map((row) => dot(row, row));
  const errors = { data: new Float32Array(rows.data.length), width: rows.width };
  all.forEach((row, place) => {
    const nearest: { other: number; distance: number }[] = [];
    for (let other = 0; other < all.length; other++) {
      if (other === place || (classes[other] === classes[place]) !== isOwn) continue;
      const distance = squares[other] - 2 * dot(row, all[other]);
      if (nearest.length === NEIGHBOURS && distance >= nearest[NEIGHBOURS - 1].distance) continue;
      nearest.push({ other, distance });
      nearest.sort((first, second) => first.distance - second.distance).splice(NEIGHBOURS);
    }
    const offsets = nearest.map(({ other }) => row.map((value, column) => value - all[other][column]));
    blendWeights(offsets).forEach((weight, at) => addScaled(rowOf(errors, place), offsets[at], weight));
  });
  return errors;
}

/** The weights, summing to one, that make the shortest sum of these offsets. */
function blendWeights(offsets: readonly Float32Array[]): Float64Array {
  const pairs = symmetricEigen(offsets.flatMap((one) => offsets.map((other) => dot(one, other))));
  const ridge = NEIGHBOUR_RIDGE * pairs.reduce((sum, { value }) => sum + value, 0) || 1;
  const weights = new Float64Array(offsets.length);
  for (const { value, vector } of pairs) {
    const share = vector.reduce((sum, each) => sum + each) / (value + ridge);
    vector.forEach((each, at) => (weights[at] += share * each));
  }
  const total = weights.reduce((sum, each) => sum + each, 0);
  return weights.map((weight) => weight / total);
}

function rowOf({ data, width }: Rows, row: number): Float32Array {
  return data.subarray(row * width, (row + 1) * width);
}

function meanRow(rows: Rows): Float32Array {
  const mean = new Float32Array(rows.width);
  for (let row = 0, count = rowCount(rows); row < count; row++) addScaled(mean, rowOf(rows, row), 1 / count);
  return mean;
}
