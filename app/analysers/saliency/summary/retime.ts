import type { Labelled } from '../../../annotation/segment.ts';
import { byTime, holds, lengthOf, overlap, span, type Span } from '../../../annotation/time.ts';
import { bisect } from '../../../annotation/timeline.ts';
import type { Speech } from '../../../formats/subtitles/cues.ts';
import { wordsOf } from '../text/words.ts';
import type { Splice } from './splices.ts';

/** Subtitles are timed in milliseconds. */
const GRAIN = 1000;

/** The cues on the summary's clock. One that is cut keeps the words that are still heard, with an ellipsis. */
export function retime(cues: readonly Speech[], words: readonly Labelled[], splices: readonly Splice[]): Speech[] {
  const retimed = cues.flatMap((cue) => {
    const parts: Splice[] = [];
    for (let n = bisect(splices.length, (at) => splices[at].end > cue.begin); splices[n]?.begin < cue.end; n++) {
      parts.push(splices[n]);
    }
    if (parts.length === 0) return [];
    const own = placedWords(cue, words);
    const isHeard = (word: Span): boolean => parts.some((part) => holds(part, (word.begin + word.end) / 2));
    const heard = own ? parts.filter((part) => own.some((word) => holds(part, (word.begin + word.end) / 2))) : parts;
    const shown = heard.reduce((sum, part) => sum + overlap(part, cue), 0);
    if (heard.length === 0 || (!own && shown < lengthOf(cue) / 2)) return [];
    const moved = ({ begin, end, at }: Splice, time: number): number =>
      GRAIN * Math.round((at + Math.max(begin, Math.min(end, time)) - begin) / GRAIN);
    const text = !own || own.every(isHeard) ? cue.text : elided(own, isHeard);
    return { ...cue, ...span(moved(heard[0], cue.begin), moved(heard.at(-1)!, cue.end)), text };
  });
  return retimed.sort(byTime);
}

/** The cue's words among all. Null if it has none, or if they have been changed since they were placed. */
function placedWords(cue: Speech, words: readonly Labelled[]): Labelled[] | null {
  const [spoken, own] = [wordsOf(cue.text), [] as Labelled[]];
  for (let n = bisect(words.length, (at) => words[at].begin >= cue.begin); words[n]?.begin < cue.end; n++) {
    if (words[n].label === spoken[own.length]) own.push(words[n]);
  }
  return own.length > 0 && own.length === spoken.length ? own : null;
}

function elided(words: readonly Labelled[], isHeard: (word: Span) => boolean): string {
  const parts = words.map((word) => (isHeard(word) ? word.label : '…'));
  const text = parts.filter((part, index) => part !== '…' || parts[index - 1] !== '…').join(' ');
  // These scripts are written without spaces.
  return text.replace(/(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。]) /gu, '');
}
