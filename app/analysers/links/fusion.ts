import { columnSums, type Matrix, sum } from './intersection.ts';

export const OPERATORS = {
  max: Math.max,
  mean: (ofVoice: number, ofFace: number): number => (ofVoice + ofFace) / 2,
  product: (ofVoice: number, ofFace: number): number => ofVoice * ofFace,
};
export type Operator = keyof typeof OPERATORS;

/**
 * The matrix F of El Khoury, Jaffré, Pinquier and Senac (2007): each intersection as a share of its voice's row (their
 * ma) and of its face's column (their mv), combined by an operator.
 */
export function fuse(shared: Matrix, operator: Operator): Matrix {
  const faceTotals = columnSums(shared);
  return shared.map((row) => {
    const voiceTotal = sum(row);
    return row.map((seconds, face) => seconds && OPERATORS[operator](seconds / voiceTotal, seconds / faceTotals[face]));
  });
}

/** Their decision: each voice's column of greatest F, or -1 for a voice that meets no face. */
export function rowMaxima(fusion: Matrix): number[] {
  return fusion.map((row) => {
    const greatest = Math.max(0, ...row);
    return greatest > 0 ? row.indexOf(greatest) : -1;
  });
}
