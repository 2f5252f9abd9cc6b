import type { Figure } from './figure.ts';

const DIGITS = 4;

/** A table for people, and then one line of JSON for scripts. */
export function report(measured: readonly Figure[]): string {
  const figures = measured.map((figure) => ({ ...figure, value: Number(figure.value.toPrecision(DIGITS)) }));
  const rows = figures.map(({ name, value, target, met, relation }) =>
    target === null ? [name, `${value}`, '', ''] : [name, `${value}`, `${relation} ${target}`, met ? 'met' : 'MISSED'],
  );
  const width = Math.max(...rows.map(([name]) => name.length));
  const table = [['Figure', 'Value', 'Target', ''], ...rows].map(([name, value, target, verdict]) =>
    [name.padEnd(width), value.padStart(9), target.padStart(9), verdict].join('  ').trimEnd(),
  );
  return [...table, JSON.stringify({ figures }, ['figures', 'name', 'value', 'target', 'met'])].join('\n');
}
