import { create } from 'zustand';
import type { Id } from '#app/annotation/id.ts';
import type { Span } from '#app/annotation/time.ts';
import type { Comparison, ComparisonRules } from '#app/scoring/comparison.ts';
import type { Presence } from '#app/scoring/presence.ts';

/** What the user has asked for. A track that is null, or gone, is chosen for them. */
export interface Choices extends ComparisonRules {
  readonly firstId: Id | null;
  readonly secondId: Id | null;
  /** Whether the second side is its track as the machine left it. */
  readonly isFirstPass: boolean;
  readonly finalId: Id | null;
}

export interface Findings {
  readonly comparison: Comparison | null;
  readonly presence: readonly Presence[];
  /** Why there is no comparison of the chosen tracks. */
  readonly failure: string | null;
}

interface ScoresState extends Findings {
  readonly choices: Choices;
  /** The difference in hand. */
  readonly current: Span | null;
}

export const NO_FINDINGS = { comparison: null, presence: [], failure: null, current: null };

export const useScores = create<ScoresState>(() => ({
  ...NO_FINDINGS,
  choices: {
    firstId: null,
    secondId: null,
    isFirstPass: false,
    finalId: null,
    collar: 0,
    skipOverlap: false,
    matching: null,
    shortest: 100_000,
  },
}));

export function choose(fields: Partial<Choices>): void {
  useScores.setState(({ choices }) => ({ choices: { ...choices, ...fields } }));
}
