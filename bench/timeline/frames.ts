import { json } from 'node:stream/consumers';
import { createReadStream, rmSync } from 'node:fs';
import type { ElectronApplication } from '@playwright/test';

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** Microseconds: when it began, how long it lasted, and how much of that its thread ran. */
  readonly ts: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args: { readonly data?: { readonly type?: string } };
}

/** Milliseconds for each frame: that the main thread ran, and that it was taken up, waits for a core included. */
export interface FrameCosts {
  readonly running: number[];
  readonly elapsed: number[];
}

const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline'];
const INPUTS = ['wheel', 'scroll', 'pointermove', 'keydown'];

/**
 * What each frame costs the page's main thread, from the first input of `act` to its last, by Chromium's trace.
 * A frame bears every task since the frame before: events, timers, style, layout, paint and garbage collection.
 */
export async function frameCosts(app: ElectronApplication, act: () => Promise<void>): Promise<FrameCosts> {
  await app.evaluate(
    ({ contentTracing }, wanted) =>
      contentTracing.startRecording({ included_categories: wanted, excluded_categories: ['*'] }),
    CATEGORIES,
  );
  await act();
  const path = await app.evaluate(({ contentTracing }) => contentTracing.stopRecording());
  const { traceEvents } = (await json(createReadStream(path))) as { traceEvents: TraceEvent[] };
  rmSync(path);
  return costsIn(traceEvents.sort((one, other) => one.ts - other.ts));
}

function costsIn(events: readonly TraceEvent[]): FrameCosts {
  const inputs = events.filter(({ name, args }) => name === 'EventDispatch' && INPUTS.includes(args.data?.type ?? ''));
  if (inputs.length === 0) throw new Error('No input reached the page.');
  const [first, last] = [inputs[0], inputs.at(-1)!];
  const own = events.filter(({ pid, tid }) => pid === first.pid && tid === first.tid);
  const paints = own.filter(({ name }) => name === 'PrePaint').map(({ ts }) => ts);
  const costs: FrameCosts = { running: [], elapsed: [] };
  let [running, elapsed, reached] = [0, 0, first.ts];
  for (const { name, ts, dur = 0, tdur = 0 } of own) {
    if (name !== 'RunTask' || ts + dur <= reached) continue;
    reached = ts + dur;
    running += tdur;
    elapsed += dur;
    if (!paints.some((time) => time >= ts && time <= reached)) continue;
    costs.running.push(running / 1000);
    costs.elapsed.push(elapsed / 1000);
    running = elapsed = 0;
    if (reached > last.ts) break;
  }
  return costs;
}
