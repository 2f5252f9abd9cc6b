/** How far an engine's embeddings are believed beside the lips. Likeness is 0 between two voices, and 1 within one. */
export interface Trust {
  /** The log-likelihood ratio for one voice that each unit of likeness adds, and the likeness at which it is 0. */
  readonly slope: number;
  readonly even: number;
  /** The log odds for joining speech that the engine kept apart, when no face ties it together. */
  readonly stranger: number;
  /** The likeness of what two faces say from which they are one person. */
  readonly onePerson: number;
}

const NEURAL: Trust = { slope: 30, even: 0.45, stranger: -Infinity, onePerson: 0.7 };
const CLASSIC: Trust = { slope: 9, even: 0.4, stranger: -1, onePerson: 0.9 };

export function trustIn(engine: string): Trust {
  return engine === 'classic' ? CLASSIC : NEURAL;
}
