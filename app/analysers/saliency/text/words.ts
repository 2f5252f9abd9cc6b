import type { Labelled } from '../../../annotation/segment.ts';

/** What subtitles show and nobody says: [music], (sighs), ♪, and a speaker's name in capitals before a colon. */
const UNSPOKEN = /\[[^[\]]*\]|\([^()]*\)|[♪♫]|^[-–\s]{0,3}\p{Lu}[\p{Lu}\d .]{1,30}:(?=\s)/gmu;
const SENTENCE_END = /[.!?…。！？؟।]["'”’»)\s]*$/u;
const TITLE = /^\W*(Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|\p{Lu}(\.\p{Lu})+|(?!I\.)\p{Lu})\.$/u;
const CLAUSE_END = /\p{P}$/u;
/** A pause of this many microseconds ends a sentence. Where nothing is written, a shorter one has to do. */
const SENTENCE_PAUSE = { written: 1_000_000, unwritten: 300_000 };
/** Text with no punctuation and no pauses is broken after so many words. */
const MOST_WORDS = 60;

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** The spoken words of a cue, in any script, each with the punctuation that follows it. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  // The segmenter's time grows with the square of a text's length.
  for (const [piece] of text.replace(UNSPOKEN, ' ').matchAll(/\S{1,200}/gu)) {
    for (const { segment, isWordLike } of segmenter.segment(piece)) {
      if (isWordLike) words.push(segment);
      else if (words.length > 0 && !/^["“‘«¿¡]$/u.test(segment)) words[words.length - 1] += segment;
    }
  }
  return words;
}

export function endsClause(word: string): boolean {
  return CLAUSE_END.test(word) && !TITLE.test(word);
}

/** Words that are in order of time, sentence by sentence. */
export function sentencesOf<Word extends Labelled>(words: readonly Word[]): Word[][] {
  const sentences: Word[][] = [];
  words.forEach((word, index) => {
    const last: Word | undefined = words[index - 1];
    const continues =
      last &&
      !(SENTENCE_END.test(last.label) && !TITLE.test(last.label)) &&
      word.begin - last.end < SENTENCE_PAUSE[last.label && word.label ? 'written' : 'unwritten'] &&
      sentences.at(-1)!.length < MOST_WORDS;
    if (continues) sentences.at(-1)!.push(word);
    else sentences.push([word]);
  });
  return sentences;
}
