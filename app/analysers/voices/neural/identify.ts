import { softmax } from '../../../learning/softmax.ts';
import { dot } from '../../../learning/vectors.ts';
import { viterbi } from '../../../learning/viterbi.ts';
import type { Turn } from '../engine.ts';
import { framesIn, totalFrames } from '../runs.ts';
import { fidelity, type VoiceSettings } from './find-speakers.ts';
import type { Piece, WindowPieces } from './pieces.ts';

/** Turns cosines into log likelihoods. Far below an embedding's size, since its errors lie in few directions. */
const SHARPNESS = 8;
/** How much less an embedding says when someone else speaks all through it. */
const MIXED_TRUST = 0.3;
/** The log odds against the segmentation having taken two people for one. */
const SWITCH_COST = 1.5;
/** The log odds against two speakers at once being the same person. */
const CLASH_COST = 20;

/** Gives each piece of a window to one of the voices, by its embedding and by what the segmentation heard. */
export function identify(window: WindowPieces, voices: readonly Float32Array[], settings: VoiceSettings): Turn[] {
  const turns: Turn[] = [];
  for (const pieces of window.toSorted((first, second) => totalFrames(second) - totalFrames(first))) {
    const scores = pieces.map((piece) => logOdds(piece, voices, settings, turns));
    const path = viterbi(
      pieces.length,
      voices.length,
      (step, row) => row.set(scores[step]),
      () => SWITCH_COST,
    );
    pieces.forEach(({ from, to, embedding, certainty }, step) => {
      const stranger = 0;
      const odds = Float64Array.of(...scores[step], stranger);
      for (const neighbour of [step - 1, step + 1]) if (neighbour in path) odds[path[neighbour]] += SWITCH_COST / 2;
      turns.push({ from, to, embedding, speaker: path[step], confidence: certainty * softmax(odds)[path[step]] });
    });
  }
  return turns;
}

/** For each voice, the log odds that it speaks in the piece rather than someone unknown. */
function logOdds(
  piece: Piece,
  voices: readonly Float32Array[],
  settings: VoiceSettings,
  settled: readonly Turn[],
): number[] {
  const expected = fidelity(piece, settings);
  const weight = ((piece.mixed ? MIXED_TRUST : 1) * SHARPNESS * expected) / (1 - expected ** 2);
  const scores = voices.map((voice) => weight * (dot(piece.embedding, voice) - expected * settings.sameVoice));
  for (const { from, to, speaker } of settled) {
    const shared = Math.min(to, piece.to) - Math.max(from, piece.from);
    if (shared > 0) scores[speaker] -= (CLASH_COST * shared) / framesIn(piece);
  }
  return scores;
}
