// Compares tracks away from the page, so that no edit waits for it.
import { messageOf } from '#app/failure.ts';
import { compare, type ComparisonRules } from '#app/scoring/comparison.ts';
import { presenceOf } from '#app/scoring/presence.ts';
import type { Turns } from '#app/scoring/turns.ts';
import type { Findings } from './scores-state.ts';

export interface Question {
  readonly sides: readonly [first: Turns, second: Turns, final: Turns] | null;
  readonly rules: ComparisonRules;
  readonly voices: Turns;
  readonly faces: Turns;
}

function answer({ sides, rules, voices, faces }: Question): Findings {
  let presence: Findings['presence'] = [];
  try {
    presence = presenceOf(voices, faces);
    return { presence, comparison: sides && compare(...sides, rules), failure: null };
  } catch (error) {
    return { presence, comparison: null, failure: messageOf(error) };
  }
}

self.addEventListener('message', ({ data }: MessageEvent<Question>) => self.postMessage(answer(data)));
