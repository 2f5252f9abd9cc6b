import { type Micros, type Span, span } from '../annotation/time.ts';
import { entriesOf, type Entry } from './entries.ts';
import { type FileRecording, lineFailure, readSeconds, writeSeconds, type Written } from './format.ts';
import { asWords } from './respell.ts';

// What the formats of NIST and LIUM share: a record on each line, and fields between spaces.

/** A place in a file, which reads the times found there or fails by its line's number. */
export class Line {
  readonly file: string;
  readonly number: number;

  constructor(file: string, number: number) {
    this.file = file;
    this.number = number;
  }

  fail(cause: string): never {
    throw lineFailure(this.file, this.number, cause);
  }

  seconds(text: string = '', what: 'time' | 'duration' = 'time'): Micros {
    return readSeconds(text) ?? this.fail(`"${text.slice(0, 40)}" is not a ${what} in seconds`);
  }

  /** From a begin and a duration, in seconds. */
  turn(onset: string, duration: string): Span {
    const begin = this.seconds(onset);
    return this.span(begin, begin + this.seconds(duration, 'duration'));
  }

  span(begin: number, end: number): Span {
    if (!Number.isSafeInteger(end)) this.fail('the segment ends too late to be in any recording');
    return end < begin ? this.fail('the segment ends before it begins') : span(begin, end);
  }
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** Passes over blank lines, comments, and lines for which `read` gives nothing. */
export function readRecords<T>(text: string, file: string, read: (fields: string[], line: Line) => T | null): T[] {
  const records: T[] = [];
  linesOf(text).forEach((content, n) => {
    const trimmed = content.trim();
    if (trimmed === '' || trimmed[0] === ';' || trimmed[0] === '#') return;
    const record = read(trimmed.split(/\s+/), new Line(file, n + 1));
    if (record !== null) records.push(record);
  });
  return records;
}

export function onChannel<T extends object>(record: T, channel: string): T {
  return channel === '1' ? record : { ...record, channel: channel.toLowerCase() };
}

/** `lineOf` is given a recording's word, its turn's begin and duration, and the speaker's word. */
export function writeTurns(
  recordings: readonly FileRecording[],
  format: string,
  lineOf: (recording: string, times: string, speaker: string) => string,
): Written {
  const entries = entriesOf(recordings);
  const [ids, labels] = (['recording', 'label'] as const).map((field) =>
    asWords(
      entries.map((entry) => entry[field]),
      format,
    ),
  );
  const write = ({ recording, begin, end, label }: Entry): string =>
    `${lineOf(ids.words.get(recording)!, `${writeSeconds(begin)} ${writeSeconds(end - begin)}`, labels.words.get(label)!)}\n`;
  return { text: entries.map(write).join(''), notes: [...ids.notes, ...labels.notes] };
}
