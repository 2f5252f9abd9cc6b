import { quantile } from '../../../signal/levels.ts';
import { framesIn, runsWhere, splitEvenly, widen, type Run } from '../runs.ts';
import type { Cepstra } from './cepstra.ts';

/** The threshold is set anew for each stretch of so many frames, from them and so many more on each side. */
const STRETCH = 500;
const SURROUNDINGS = 1500;
/** Decibels. Speech stands at least so far above the background, and spans at most so many below its own peaks. */
const LEAST_RISE = 3;
const SPEECH_RANGE = 45;
/** Where the threshold lies on the way from the background to the peaks. */
const RISE_SHARE = 0.12;
/** Frames. */
const SHORTEST_PAUSE = 35;
const SHORTEST_SPEECH = 20;
const FRINGE = 3;
/** Syllables make the level swing by more decibels than this within so many frames. Hum, applause and chords do not. */
const LEAST_SWING = 6;
const SWING_FRAMES = 200;
/** At least this share of speech is at least this periodic. Breaths, clicks and rustles are not. */
const VOICED_SHARE = 0.2;
const VOICED = 0.6;

/** Stretches that are louder than the background and have syllables and a pitch. Only ratios count, not the level. */
export function findSpeech({ loudness, voicing }: Cepstra): Run[] {
  const all = { from: 0, to: loudness.length };
  const speaking = new Uint8Array(loudness.length);
  for (const stretch of splitEvenly(all, STRETCH)) {
    const { from, to } = widen(stretch, SURROUNDINGS, all);
    const peaks = quantile(loudness.subarray(from, to), 0.99);
    const background = Math.max(peaks - SPEECH_RANGE, quantile(loudness.subarray(from, to), 0.05));
    const threshold = background + Math.max(LEAST_RISE, RISE_SHARE * (peaks - background));
    for (let frame = stretch.from; frame < stretch.to; frame++) speaking[frame] = Number(loudness[frame] > threshold);
  }
  for (const run of runsWhere(all, (frame) => speaking[frame] === 1, SHORTEST_PAUSE)) {
    for (const { from, to } of splitEvenly(run, SWING_FRAMES)) {
      const part = loudness.subarray(from, to);
      const swings = quantile(part, 0.95) - quantile(part, 0.05) >= LEAST_SWING;
      const voiced = quantile(voicing.subarray(from, to), 1 - VOICED_SHARE) >= VOICED;
      speaking.fill(Number(swings && voiced), from, to);
    }
  }
  return runsWhere(all, (frame) => speaking[frame] === 1)
    .filter((run) => framesIn(run) >= SHORTEST_SPEECH)
    .map((run) => widen(run, FRINGE, all));
}
