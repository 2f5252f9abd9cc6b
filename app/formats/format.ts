import type { Labelled } from '../annotation/segment.ts';
import { fromSeconds, type Micros, toSeconds } from '../annotation/time.ts';
import { Failure } from '../failure.ts';

/** A segment as files hold it. Its recording and its track are empty where the file does not say. */
export interface Entry extends Labelled {
  readonly recording: string;
  readonly track: string;
}

export interface Written {
  readonly text: string;
  /** A sentence for each thing that the format could not hold as it was. */
  readonly notes: readonly string[];
}

export interface Format {
  readonly name: string;
  /** In lower case, without the dot. */
  readonly extension: string;
  /** Whether a file can keep several tracks apart. */
  readonly holdsTracks: boolean;
  /** `file` names the text in a Failure. */
  read(text: string, file: string): Entry[];
  write(entries: readonly Entry[]): Written;
}

export function lineFailure(file: string, line: number, cause: string): Failure {
  return new Failure(`${file}, line ${line}: ${cause}.`);
}

/** Reads seconds with a decimal point or comma. Null if the text is no time. */
export function readSeconds(text: string = ''): Micros | null {
  if (!/^\s*(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?\s*$/i.test(text)) return null;
  const time = fromSeconds(Number(text.replace(',', '.')));
  return Number.isSafeInteger(time) ? time : null;
}

/** Three decimals, or as many more as the time needs. */
export function writeSeconds(time: number): string {
  return toSeconds(time)
    .toFixed(6)
    .replace(/0{1,3}$/, '');
}
