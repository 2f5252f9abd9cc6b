import { type Micros, micros } from '../../annotation/time.ts';
import { parseTime } from '../../annotation/timecode.ts';
import type { Line } from '../fields.ts';
import type { Unit } from './columns.ts';

const MICROS = { seconds: 1e6, milliseconds: 1e3, minutes: 60e6 };
/** A thousand and a bit, or one and a bit. */
const DOUBTFUL = /^[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?$/;

export type TimeReader = (text: string, unit: Unit | null, line: Line) => Micros;

export function looksLikeTime(text: string): boolean {
  return /^-?[.,]?\d[\d:.,]*$/.test(text);
}

/** Reads the times of one table. `all` of them together show which mark is the decimal one. */
export function timeReader(all: readonly string[], separator: string): TimeReader {
  const [sure, doubted, grouping] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const text of all) {
    const mark = /[.,](?=\d+$)/.exec(text)?.[0];
    if (mark && text.indexOf(mark) === text.lastIndexOf(mark)) (DOUBTFUL.test(text) ? doubted : sure).add(mark);
    if (!PLAIN.test(text)) grouping.add(GROUPED.exec(text)?.[1] ?? '');
  }

  function numberIn(text: string, unit: Unit, line: Line): number {
    if (DOUBTFUL.test(text)) {
      const mark = text.at(-4)!;
      const isUsual = unit === 'seconds' && doubted.size === 1 && mark !== separator;
      const isDecimal = sure.size === 0 ? isUsual : sure.size === 1 && sure.has(mark);
      if (!isDecimal && sure.size === 1 && grouping.has(mark)) return Number(text.replace(mark, ''));
      if (!isDecimal)
        line.fail(`"${text}" may be in thousands or have decimals: write times with one decimal mark and no other`);
    }
    if (PLAIN.test(text)) return Number(text.replace(',', '.'));
    const [, group, decimals] = GROUPED.exec(text) ?? [];
    return group ? Number(text.replace(/\D/g, '')) / 10 ** (decimals?.length ?? 0) : NaN;
  }

  return (cell, columnUnit, line) => {
    const [, text, suffix] = /^['+]?(.*?)\s?(ms|s|secs?|seconds)?$/is.exec(cell.slice(0, 60).normalize('NFKC'))!;
    const unit = suffix ? (suffix.toLowerCase() === 'ms' ? 'milliseconds' : 'seconds') : (columnUnit ?? 'seconds');
    if (unit === 'frames' || /^\d+:\d+:\d+[:;]\d+$/.test(text)) {
      return line.fail(`"${text}" counts frames or samples, whose rate is not given: write times in seconds`);
    }
    if (/^-[\d.,:]+$/.test(text)) line.fail(`"${text}" is before the start of the recording`);
    const time = text.includes(':') ? parseTime(text) : micros(numberIn(text, unit, line) * MICROS[unit]);
    if (time !== null && Number.isSafeInteger(time)) return time;
    return line.fail(`"${cell.slice(0, 60)}" is not a time: write seconds, as in 83.5, or 0:01:23.5`);
  };
}
