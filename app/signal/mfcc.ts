import { rowCount, type Rows } from './rows.ts';

/** Cepstral coefficients 1 to `count` of log mel energies, by the orthonormal DCT-II. Coefficient 0, the loudness, is left out. */
export function mfcc(logEnergies: Rows, count: number): Rows {
  const { data: energies, width: bands } = logEnergies;
  const basis = cosineWaves(bands, count + 1).data.subarray(bands);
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

/** The first `count` waves of the orthonormal DCT-II, a row for each. They may be drawn `zoom` times as dense, and moved. */
export function cosineWaves(width: number, count: number, zoom: number = 1, shift: number = 0): Rows {
  const data = Float32Array.from({ length: count * width }, (_, at) => {
    const order = Math.floor(at / width);
    const place = zoom * ((at % width) + 0.5 - width / 2) + width / 2 + shift;
    return Math.sqrt((order > 0 ? 2 : 1) / width) * Math.cos((Math.PI * order * place) / width);
  });
  return { data, width };
}
