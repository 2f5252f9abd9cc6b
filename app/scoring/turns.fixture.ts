import fc from 'fast-check';

export const LENGTH = 40;

export function turns(text) {
  return text.split(', ').map((turn) => {
    const [, begin, end, label] = /^([\d.]+)-([\d.]+) (.*)$/.exec(turn);
    return { begin: Math.round(begin * 1e6), end: Math.round(end * 1e6), label };
  });
}

/** Segments on whole seconds below LENGTH, which may overlap, abut and have no length. */
export function someTurns(...labels) {
  const turn = fc.tuple(fc.nat(LENGTH - 9), fc.nat(8), fc.constantFrom(...labels));
  return fc.array(
    turn.map(([begin, length, label]) => ({ begin: begin * 1e6, end: (begin + length) * 1e6, label })),
    { maxLength: 10 },
  );
}

/** The sorted labels that hold in each second. */
export function bySecond(segments) {
  return Array.from({ length: LENGTH }, (_, second) => {
    const holding = segments.filter(({ begin, end }) => begin <= second * 1e6 && second * 1e6 < end);
    return [...new Set(holding.map(({ label }) => label))].sort();
  });
}

export const WHOLE = [{ begin: 0, end: LENGTH * 1e6 }];
