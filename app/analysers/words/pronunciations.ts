import type { Labelled } from '../../annotation/segment.ts';
import { Failure } from '../../failure.ts';
import { listed } from '../../formats/choose.ts';

/** ARPAbet, without stress. */
export const PHONES =
  'AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH'.split(' ');
const DIGITS = 'zero one two three four five six seven eight nine'.split(' ');
/** How aligners label silence. */
const SILENCES = new Set(['sil', 'sp', 'spn', 'pau', 'eps']);

/** The phones of each word, by its `spellingOf`. */
export type Lexicon = ReadonlyMap<string, readonly string[]>;

/** In small letters, and without the punctuation around it. Empty if it is only punctuation. */
export function spellingOf(word: string): string {
  return (
    word
      .normalize()
      .toLowerCase()
      .replaceAll('’', "'")
      .match(/[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?/su)?.[0] ?? ''
  );
}

export function isSilence({ label }: Labelled): boolean {
  return SILENCES.has(spellingOf(label));
}

/** Reads a word and its phones from each line, as in `zed Z EH1 D`. Lines that start with # are comments. */
export function readPronunciations(text: string): Lexicon {
  const lexicon = new Map<string, string[]>();
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const [word, ...rest] = line.trim().split(/\s+/);
    if (word === '' || word.startsWith('#')) return;
    const phones = phonesIn(rest.join(' '));
    const wrong = phones.find((phone) => !PHONES.includes(phone));
    if (phones.length === 0 || wrong !== undefined) {
      const flaw = wrong === undefined ? `“${word}” has no phones` : `“${wrong}” is not an ARPAbet phone`;
      throw new Failure(`In line ${index + 1} of the pronunciations, ${flaw}: write a line like “zed Z EH D”.`);
    }
    lexicon.set(spellingOf(word), phones);
  });
  return lexicon;
}

/** How these words are said, by `own` or else by the CMU Pronouncing Dictionary. It fails for those in neither. */
export async function pronounce(words: Iterable<string>, own: Lexicon = new Map()): Promise<Lexicon> {
  const lexicon = new Map<string, readonly string[]>();
  const unknown: string[] = [];
  for (const spelling of new Set(Array.from(words, spellingOf))) {
    if (/\s/.test(spelling))
      throw new Failure(`Each segment must hold one word, and one has “${spelling.slice(0, 40)}”.`);
    const phones = own.get(spelling) ?? (await lookUp(/^\d$/.test(spelling) ? DIGITS[Number(spelling)] : spelling));
    if (phones) lexicon.set(spelling, phones);
    else unknown.push(`“${spelling}”`);
  }
  if (unknown.length === 0) return lexicon;
  throw new Failure(`The dictionary lacks ${listed(unknown)}: add your own pronunciations, like “zed Z EH D”.`);
}

async function lookUp(spelling: string): Promise<string[] | undefined> {
  const { dictionary } = await import('cmu-pronouncing-dictionary');
  return Object.hasOwn(dictionary, spelling) ? phonesIn(dictionary[spelling]) : undefined;
}

function phonesIn(entry: string): string[] {
  const phones = entry.split('#')[0].toUpperCase().match(/\S+/g) ?? [];
  return phones.map((phone) => phone.replace(/[012]$/, ''));
}
