import { rowCount, type Rows } from './rows.ts';

/** Cepstral coefficients 1 to `count` of log mel energies, by the orthonormal DCT-II. Coefficient 0, the loudness, is left out. */
export function mfcc(logEnergies: Rows, count: number): Rows {
  const { data: energies, width: bands } = logEnergies;
  const basis = Float32Array.from({ length: count * bands }, (_, at) => {
    const order = Math.floor(at / bands) + 1;
    return Math.sqrt(2 / bands) * Math.cos((Math.PI * order * ((at % bands) + 0.5)) / bands);
  });
  const data = new Float32Array(rowCount(logEnergies) * count);
  for (let row = 0, at = 0; row < energies.length; row += bands) {
    for (let wave = 0; wave < basis.length; wave += bands) {
      let sum = 0;
      for (let band = 0; band < bands; band++) sum += basis[wave + band] * energies[row + band];
      data[at++] = sum;
    }
  }
  return { data, width: count };
}
