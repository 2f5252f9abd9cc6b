export interface Slot {
  readonly id: string;
  /** In microseconds on the document's clock. NaN until it is known or estimated. */
  time: number;
  /** Undefined while the slot has only been referred to. */
  untimed: boolean | undefined;
}

/** ELAN numbers its slots without gaps, so numbers far above their count need no room. */
const SPARE = 1024;

/** A document's time slots by id. Those named as ELAN names them are found by number, which is much quicker than hashing. */
export class Slots {
  /** Those declared, as the file orders them. */
  readonly order: Slot[] = [];
  readonly #numbered: (Slot | undefined)[] = [];
  readonly #others = new Map<string, Slot>();

  named(id: string): Slot {
    const number = numberIn(id);
    const known =
      (number >= 0 ? this.#numbered[number] : undefined) ?? (this.#others.size > 0 ? this.#others.get(id) : undefined);
    if (known) return known;
    const slot = { id, time: NaN, untimed: undefined };
    if (number >= 0 && number < this.order.length + SPARE) this.#numbered[number] = slot;
    else this.#others.set(id, slot);
    return slot;
  }
}

/** 12 for "ts12", and -1 for an id of any other form. */
function numberIn(id: string): number {
  return /^ts[1-9]\d{0,7}$/.test(id) ? Number(id.slice(2)) : -1;
}
