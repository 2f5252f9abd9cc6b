import type { BoxKey } from './box.ts';
import type { Extra } from './extra.ts';
import type { Id } from './id.ts';
import type { Span } from './time.ts';

/** One entry of an index. */
export interface Labelled extends Span {
  readonly label: string;
}

export interface Segment extends Labelled {
  readonly id: Id;
  readonly trackId: Id;
  /** From 0 to 1, where a machine gave one. */
  readonly confidence: number | null;
  /** Whether a person made or confirmed it. */
  readonly checked: boolean;
  readonly note: string;
  /** Where it is on the picture: at least one key, sorted by time. */
  readonly boxes: readonly BoxKey[] | null;
  readonly extra?: Extra;
}
