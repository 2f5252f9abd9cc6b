import { Line } from '../fields.ts';
import { readSeconds } from '../format.ts';

/**
 * The values in one of Praat's text files: numbers, strings in quotes and flags in angle brackets. The long form differs
 * from the short only in the words between them, which mean nothing, as do comments from "!" to the end of a line.
 */
export class Values {
  readonly #text: string;
  readonly #file: string;
  readonly #word = /![^\n]*|\[[^[\]\n]*\]:?|"|[^\s="[]+/g;
  #start = 0;

  constructor(text: string, file: string) {
    this.#text = text.replace(/\r\n?/g, '\n');
    this.#file = file;
  }

  /** Names the line of the value last read. */
  fail(cause: string): never {
    return new Line(this.#file, this.#text.slice(0, this.#start).split('\n').length).fail(cause);
  }

  isAtEnd(): boolean {
    return this.#next() === null;
  }

  string(what: string): string {
    this.#expect(what, (word) => word === '"');
    let close = this.#text.indexOf('"', this.#start + 1);
    while (close >= 0 && this.#text[close + 1] === '"') close = this.#text.indexOf('"', close + 2);
    if (close < 0) this.fail(`${what} has no closing quote`);
    if (/[^\s!]/.test(this.#text[close + 1] ?? ''))
      this.fail(`${what} lacks its closing quote, or has a quote that is not doubled`);
    this.#word.lastIndex = close + 1;
    return this.#text.slice(this.#start + 1, close).replaceAll('""', '"');
  }

  /** In microseconds, which may be negative. */
  time(what: string): number {
    const word = this.#expect(what, (each) => readSeconds(each.replace(/^[+-]/, '')) !== null);
    const size = readSeconds(word.replace(/^[+-]/, ''))!;
    return word[0] === '-' ? 0 - size : size;
  }

  count(what: string): number {
    return Number(this.#expect(what, (word) => /^\d+$/.test(word)));
  }

  exists(what: string): boolean {
    return this.#expect(what, (word) => word === '<exists>' || word === '<absent>') === '<exists>';
  }

  #expect(what: string, fits: (word: string) => boolean): string {
    const word = this.#next() ?? this.fail(`the file ends before ${what}`);
    return fits(word)
      ? word
      : this.fail(`${what} should be here, not ${word === '"' ? 'a text' : `"${word.slice(0, 40)}"`}`);
  }

  #next(): string | null {
    for (let match; (match = this.#word.exec(this.#text));) {
      if (!/^["<\d.+-]/.test(match[0])) continue;
      this.#start = match.index;
      return match[0];
    }
    return null;
  }
}
