import nlp from 'compromise/two';

/** What a word counts for. Were nouns and verbs nearer to names, any talk would outweigh an event in a pause. */
export const WORD_WEIGHTS = { properNoun: 1, noun: 0.4, content: 0.3, stopWord: 0.2 };

/** The tagger's names for the words that hold a sentence together and say little. */
const STOP_TAGS = [
  'Pronoun',
  'Determiner',
  'Preposition',
  'Conjunction',
  'Copula',
  'Auxiliary',
  'Modal',
  'Particle',
  'Negative',
  'QuestionWord',
  'Expression',
  'Adverb',
  'There',
];
const CONTENT_TAGS = ['Verb', 'Adjective', 'Value'];
/** The tagger takes these for nouns, adjectives and verbs. */
const STOP_WORDS =
  /^((some|any|every|no)(body|one|thing)|my|your|his|her|its|our|their|be|been|ha[sd]|have|do|does|did)$/;
/** The lexicon knows most of the words of an English text, and of another language only its few look-alikes. */
const LEAST_KNOWN = 0.45;

const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, unknown> } }).one;

const bare = (word: string): string => word.replace(/['’]\p{L}*|\P{L}/gu, '');
const isKnown = (word: string): boolean => Object.hasOwn(lexicon, bare(word).toLowerCase());
const isCapitalised = (word: string): boolean => /^\p{Lu}\p{Ll}/u.test(word);

/** Whether the tagger knows the language. Names and numbers say nothing about that. */
export function isEnglish(words: readonly string[]): boolean {
  const telling = words.filter((word) => bare(word) && !(isCapitalised(word) && /^\p{sc=Latin}/u.test(word)));
  return telling.filter(isKnown).length >= LEAST_KNOWN * telling.length;
}

interface Term {
  readonly offset: { readonly start: number };
  readonly tags: readonly string[];
}

/** The weight of each word of each sentence. */
export function weighWords(sentences: readonly (readonly string[])[]): number[][] {
  const tags = sentences.map(tagsOf);
  const weights = sentences.map((words, n) => words.map((word, index) => weightOf(word, tags[n][index])));
  const isName = (n: number, index: number): boolean => weights[n][index] === WORD_WEIGHTS.properNoun;
  const names = new Set(sentences.flatMap((words, n) => words.filter((_, index) => isName(n, index)).map(bare)));
  const spellings = new Set(sentences.flat().map(bare));
  // A first word has a capital anyway, so the tagger takes an unknown name there for a noun. It is a name if it is one
  // elsewhere, or if it always has its capital and is called out or is the subject, which a singular noun seldom is.
  sentences.forEach(([first], n) => {
    if (weights[n][0] !== WORD_WEIGHTS.noun || !isCapitalised(first)) return;
    const isStrange = !isKnown(first) && !spellings.has(bare(first).toLowerCase()) && !tags[n][0].includes('Plural');
    const standsAlone = /[,!?]$/.test(first) || (tags[n][1]?.includes('Verb') ?? false);
    if (names.has(bare(first)) || (isStrange && standsAlone)) weights[n][0] = WORD_WEIGHTS.properNoun;
  });
  return weights;
}

/** The tags of each word. One that the tagger splits in two has those of its first part. */
function tagsOf(words: readonly string[]): (readonly string[])[] {
  const text = words.join(' ');
  const isShouted = text === text.toUpperCase();
  const parts = nlp(isShouted ? text.toLowerCase() : text).json({ offset: true }) as { terms: Term[] }[];
  const found: (readonly string[])[] = words.map(() => []);
  let [index, end] = [0, words[0].length];
  for (const { offset, tags } of parts.flatMap(({ terms }) => terms)) {
    while (offset.start > end && index + 1 < words.length) end += 1 + words[++index].length;
    if (found[index].length === 0) found[index] = tags;
  }
  return found;
}

function weightOf(word: string, tags: readonly string[]): number {
  const isAny = (some: readonly string[]): boolean => some.some((tag) => tags.includes(tag));
  if (isAny(STOP_TAGS) || STOP_WORDS.test(bare(word).toLowerCase())) return WORD_WEIGHTS.stopWord;
  if (isAny(['ProperNoun', 'Person', 'Place', 'Organization'])) {
    if (tags.includes('ProperNoun') || isCapitalised(word)) return WORD_WEIGHTS.properNoun;
  }
  if (tags.includes('Noun')) return WORD_WEIGHTS.noun;
  return isAny(CONTENT_TAGS) ? WORD_WEIGHTS.content : WORD_WEIGHTS.stopWord;
}
