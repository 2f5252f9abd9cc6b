import { uniqueName } from '../annotation/unique-name.ts';

/** A transcript may have thousands of changes, and a few show what they are like. */
const MOST_NOTES = 5;

export interface Respelling {
  readonly words: ReadonlyMap<string, string>;
  readonly notes: readonly string[];
}

/** A spelling that a format can hold for each name, and never the same for two. `rule` starts each note. */
export function respell(all: readonly string[], plain: (name: string) => string, rule: string): Respelling {
  const names = new Set(all);
  const taken = new Set(names);
  const words = new Map<string, string>();
  const notes: string[] = [];
  for (const name of names) {
    const spelling = plain(name);
    const word = spelling === name ? name : uniqueName(spelling, (each) => taken.has(each));
    taken.add(word);
    words.set(name, word);
    if (word !== name) notes.push(`${rule}, so ${JSON.stringify(name)} is written as "${word}".`);
  }
  const more = notes.length - MOST_NOTES;
  return { words, notes: more > 1 ? [...notes.slice(0, MOST_NOTES), `${more} more are changed likewise.`] : notes };
}

/** One word for each name, and none that would start a comment. */
export function asWords(all: readonly string[], format: string): Respelling {
  const word = (name: string): string => name.trim().replace(/\s+/g, '_').replace(/^[;#]/, '_$&') || 'unlabelled';
  return respell(all, word, `A name in ${format} is one word`);
}
