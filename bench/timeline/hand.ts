import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';

export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Move extends Point {
  readonly type: 'mouseWheel' | 'mouseMoved';
  readonly deltaX?: number;
  readonly deltaY?: number;
  readonly modifiers?: number;
  readonly button?: 'left';
}

const FRAME_MS = 1000 / 60;
const CONTROL = 2;
const PAN_PIXELS = 40;

/** Sends input at sixty events a second. Like a hand, it does not wait for the page. */
async function perform(page: Page, count: number, moveAt: (step: number) => Move): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const [start, sent] = [performance.now(), [] as Promise<unknown>[]];
  for (let step = 0; step < count; step++) {
    sent.push(session.send('Input.dispatchMouseEvent', moveAt(step)).catch(() => {}));
    await sleep(Math.max(0, start + (step + 1) * FRAME_MS - performance.now()));
  }
  await Promise.all(sent);
  await session.detach();
}

/** Pans forwards at 2,400 pixels a second. */
export function pan(page: Page, at: Point, steps: number): Promise<void> {
  return perform(page, steps, () => ({ type: 'mouseWheel', ...at, deltaX: PAN_PIXELS, deltaY: 0 }));
}

/** Turns the wheel with Control held. Positive pixels zoom out. */
export function zoom(page: Page, at: Point, steps: number, deltaY: number): Promise<void> {
  return perform(page, steps, () => ({ type: 'mouseWheel', ...at, deltaX: 0, deltaY, modifiers: CONTROL }));
}

/** Carries what lies at a point to and fro, and drops it a little to the right. */
export async function drag(page: Page, { x, y }: Point, steps: number): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await perform(page, steps, (step) => ({ type: 'mouseMoved', button: 'left', x: x + 200 * Math.sin(step / 15), y }));
  await page.mouse.move(x + 60, y);
  await page.mouse.up();
}
