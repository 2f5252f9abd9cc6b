import type { Id } from './id.ts';

/** Ties voice, face and costume labels together under one name, across recordings. Their labels share one colour. */
export interface Person {
  readonly id: Id;
  readonly name: string;
}

/** Says that a label of the voices track and a label of the faces track are one person. */
export interface Link {
  readonly id: Id;
  readonly recordingId: string;
  readonly voice: string;
  readonly face: string;
  readonly confidence: number;
  readonly checked: boolean;
}
