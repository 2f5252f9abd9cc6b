/** Hands items one by one to work that asks for them, so that one loop can supply several such. */
export class Feed<Item> {
  readonly #done: Promise<void>;
  #offered = Promise.withResolvers<Item | null | Error>();
  #taken = Promise.withResolvers<void>();
  #hasFailed = false;

  constructor(work: (items: AsyncIterable<Item>) => Promise<void>) {
    this.#done = work(this.#items());
    this.#done.catch(() => {
      this.#hasFailed = true;
      this.#taken.resolve();
    });
  }

  /** Resolves once the work has finished with the item, and rejects if the work has failed. */
  async put(item: Item): Promise<void> {
    this.#taken = Promise.withResolvers();
    this.#offered.resolve(item);
    if (!this.#hasFailed) await this.#taken.promise;
    if (this.#hasFailed) await this.#done;
  }

  finish(): Promise<void> {
    this.#offered.resolve(null);
    return this.#done;
  }

  /** Makes the work fail, and waits while it clears up. */
  async abandon(): Promise<void> {
    this.#offered.resolve(new Error('it was abandoned'));
    await this.#done.catch(() => {});
  }

  async *#items(): AsyncGenerator<Item> {
    for (let item; (item = await this.#offered.promise) !== null; this.#taken.resolve()) {
      if (item instanceof Error) throw item;
      this.#offered = Promise.withResolvers();
      yield item;
    }
  }
}
