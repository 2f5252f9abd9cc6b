/** How far an engine's embeddings are believed beside the lips. Likeness is 0 between two voices, and 1 within one. */
export interface Trust {
  /** The log-likelihood ratio for one voice that each unit of likeness adds, and the likeness at which it is 0. */
  readonly slope: number;
  readonly even: number;
  /** The log odds for joining speech that the engine kept apart: where one face speaks both, and where none does. */
  readonly oneFace: number;
  readonly stranger: number;
  /** The likeness of what two faces say from which they are one person. */
  readonly onePerson: number;
}

const NEURAL: Trust = { slope: 30, even: 0.55, oneFace: -3, stranger: -Infinity, onePerson: 0.65 };
const CLASSIC: Trust = { slope: 9, even: 0.4, oneFace: 0, stranger: -1, onePerson: 0.7 };

export function trustIn(engine: string): Trust {
  return engine === 'classic' ? CLASSIC : NEURAL;
}
