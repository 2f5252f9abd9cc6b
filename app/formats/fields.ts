import { type Micros, type Span, span } from '../annotation/time.ts';
import { uniqueName } from '../annotation/unique-name.ts';
import { lineFailure, readSeconds } from './format.ts';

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

export interface Words {
  readonly words: ReadonlyMap<string, string>;
  readonly notes: readonly string[];
}

/** One word for each name, never the same for two, and none that would start a comment. */
export function asWords(all: readonly string[], format: string): Words {
  const names = new Set(all);
  const taken = new Set(names);
  const words = new Map<string, string>();
  const notes: string[] = [];
  for (const name of names) {
    const plain = name.trim().replace(/\s+/g, '_').replace(/^[;#]/, '_$&') || 'unlabelled';
    const word = plain === name ? name : uniqueName(plain, (each) => taken.has(each));
    taken.add(word);
    words.set(name, word);
    if (word !== name) notes.push(`A name in ${format} is one word, so "${name}" is written as "${word}".`);
  }
  return { words, notes };
}
