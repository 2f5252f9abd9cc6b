import { setImmediate } from 'node:timers/promises';

/** Milliseconds of work after which messages, timers and other readers get their turn. */
const TURN = 8;

/**
 * Runs blocking work in turns. FFmpeg is called synchronously throughout, since a trip to the thread pool costs
 * more than decoding a small frame.
 */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let due = performance.now() + TURN;
  for (const item of items) {
    yield item;
    if (performance.now() < due) continue;
    await setImmediate();
    due = performance.now() + TURN;
  }
}
