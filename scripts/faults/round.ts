import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Inputs } from './inputs.ts';

/** One trial, in folders of its own. */
export class Round {
  readonly inputs: Inputs;
  /** Settings, cache and models. */
  readonly home: string;
  /** Holds the project, and nothing else. */
  readonly folder: string;
  readonly project: string;
  readonly env: Record<string, string>;
  /** The edits, imports and analyses that the product said were saved, and that were then looked for. */
  acknowledged = 0;
  /** The longest that a process outlived its parent, in milliseconds. */
  lingered = 0;
  readonly #seed: string;
  #draws = 0;

  constructor(inputs: Inputs, home: string, seed: string) {
    this.inputs = inputs;
    this.home = home;
    this.folder = join(home, 'study');
    this.project = join(this.folder, 'p.castline');
    this.env = { HF_HUB_OFFLINE: '1', CASTLINE_CACHE: join(home, 'cache'), CASTLINE_MODELS: join(home, 'models') };
    this.#seed = seed;
    mkdirSync(this.folder, { recursive: true });
  }

  /** A whole number from 0 up to `bound`. The same seed gives the same numbers, though not the same scheduling. */
  below(bound: number): number {
    const share = hash('sha256', `${this.#seed} ${this.#draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
    return Math.floor(share * bound);
  }
}

/** Throws if a check fails. Gives false if the fault came too late to strike, so that the round does not count. */
export type Trial = (round: Round) => Promise<boolean>;
