import type { Labelled } from '../../../annotation/segment.ts';
import { byTime, MICROS_PER_SECOND, span, type Micros } from '../../../annotation/time.ts';
import type { Cue } from '../../../formats/subtitles/cues.ts';
import { ENVELOPE_RATE } from '../../../signal/envelope.ts';
import { quantile } from '../../../signal/levels.ts';
import { framesIn, runsWhere, splitEvenly, totalFrames, widen, type Run } from '../../voices/runs.ts';
import { endsClause, wordsOf } from './words.ts';

const FRAME = MICROS_PER_SECOND / ENVELOPE_RATE;
/** Speech is this many times the background (8 dB), and at least this share of its own peaks (-26 dB). */
const [ABOVE_BACKGROUND, BELOW_PEAKS] = [2.5, 0.05];
/** An amplitude of -70 dB, below which there is nothing to hear. */
const SILENCE = 0.0003;
/** Frames of 10 ms. A shorter gap is a stop consonant, and a shorter sound a click. */
const [SHORTEST_PAUSE, SHORTEST_SOUND] = [15, 5];
/** Frames on each side of a cue from which its background is judged. */
const SURROUNDINGS = 100;
/** Nobody says a letter in fewer frames than this. If the speech found is shorter, it was not all found. */
const FRAMES_A_LETTER = 2;
/** A word lasts as long as its letters and this many more. */
const WORD_OVERHEAD = 3;
/** A pause goes to punctuation that is this many frames further from it than another gap between words. */
const PUNCTUATION_PULL = 40;
/** Where nothing is written: frames that share a threshold, and the longest sound that is not taken for music. */
const [STRETCH, LONGEST_UTTERANCE] = [1000, 500];
/** Frames. Talk that runs on for longer than that is broken at gaps above this. */
const BREATHLESS_PAUSE = 3;

/** Where there is sound between pauses. */
function soundsIn(envelope: Float32Array, wanted: Run, bridge: number = SHORTEST_PAUSE): Run[] {
  const within = { from: wanted.from, to: Math.min(wanted.to, envelope.length) };
  if (framesIn(within) <= 0) return [];
  const around = widen(within, SURROUNDINGS, { from: 0, to: envelope.length });
  const threshold = Math.max(
    SILENCE,
    ABOVE_BACKGROUND * quantile(envelope.subarray(around.from, around.to), 0.1),
    BELOW_PEAKS * quantile(envelope.subarray(within.from, within.to), 0.95),
  );
  return runsWhere(within, (frame) => envelope[frame] > threshold, bridge);
}

/**
 * Shares out the speech inside each cue among its words, by their lengths. Each pause goes between two words.
 *
 *     cue      |------------------------------|
 *     speech      |-------|     |----------|
 *     words       |Tell|me,     |is|he| in?|
 */
export function placeWords(cues: readonly Cue[], envelope: Float32Array, duration: Micros): Labelled[] {
  const placed = cues.flatMap(({ begin, end, text }) => {
    const words = wordsOf(text);
    const whole = { from: begin / FRAME, to: Math.min(end, duration) / FRAME };
    if (words.length === 0 || framesIn(whole) <= 0) return [];
    const sounds = soundsIn(envelope, { from: Math.ceil(whole.from), to: Math.floor(whole.to) });
    const speech = sounds.filter((run) => framesIn(run) >= SHORTEST_SOUND);
    const isFound = totalFrames(speech) >= FRAMES_A_LETTER * words.join('').length;
    return shareOut(words, isFound ? speech : [whole]);
  });
  return placed.sort(byTime);
}

function shareOut(words: readonly string[], speech: readonly Run[]): Labelled[] {
  const reach = [0];
  for (const word of words) reach.push(reach.at(-1)! + word.replace(/\p{P}/gu, '').length + WORD_OVERHEAD);
  const placed: Labelled[] = [];
  let [first, from, framesLeft] = [0, speech[0].from, totalFrames(speech)];
  let framesHeld = 0;
  speech.forEach((run, index) => {
    framesHeld += framesIn(run);
    const pace = framesLeft / (reach.at(-1)! - reach[first]);
    const misfit = (next: number): number =>
      Math.abs((reach[next] - reach[first]) * pace - framesHeld) -
      (next > first && endsClause(words[next - 1]) ? PUNCTUATION_PULL : 0);
    let next = index === speech.length - 1 ? words.length : first;
    for (let other = next + 1; other < words.length; other++) {
      if (misfit(other) < misfit(next)) next = other;
      if (misfit(other) > misfit(next) + PUNCTUATION_PULL) break;
    }
    // A sound too short for a word is part of the word that follows.
    if (next === first) return;
    const timeOf = (word: number): number =>
      FRAME * (from + ((run.to - from) * (reach[word] - reach[first])) / (reach[next] - reach[first]));
    for (let word = first; word < next; word++)
      placed.push({ ...span(timeOf(word), timeOf(word + 1)), label: words[word] });
    [first, from, framesLeft, framesHeld] = [next, speech[index + 1]?.from, framesLeft - framesHeld, 0];
  });
  return placed;
}

/** The sounds between pauses that no written word accounts for. They have no label. */
export function unwrittenWords(envelope: Float32Array, written: readonly Labelled[], duration: Micros): Labelled[] {
  const all = { from: 0, to: Math.min(envelope.length, Math.floor(duration / FRAME)) };
  if (all.to === 0) return [];
  const heard = new Uint8Array(all.to);
  for (const stretch of splitEvenly(all, STRETCH)) {
    for (const { from, to } of soundsIn(envelope, stretch, 0)) heard.fill(1, from, to);
  }
  for (const { begin, end } of written) {
    heard.fill(0, Math.max(0, Math.floor(begin / FRAME) - SHORTEST_PAUSE), Math.ceil(end / FRAME) + SHORTEST_PAUSE);
  }
  const isHeard = (frame: number): boolean => heard[frame] === 1;
  return runsWhere(all, isHeard, SHORTEST_PAUSE)
    .flatMap((run) => (framesIn(run) > LONGEST_UTTERANCE ? runsWhere(run, isHeard, BREATHLESS_PAUSE) : run))
    .filter((run) => framesIn(run) >= SHORTEST_SOUND && framesIn(run) <= LONGEST_UTTERANCE)
    .map(({ from, to }) => ({ ...span(from * FRAME, to * FRAME), label: '' }));
}
