import { loadavg } from 'node:os';
import { atLeast, percentile, reported, under, type Figure } from '../figure.ts';
import { measureArchive } from './archive.ts';
import { timeEdits } from './editing.ts';
import { frameCosts, type FrameCosts } from './frames.ts';
import { drag, pan, zoom } from './hand.ts';
import { timelineInputs } from './inputs.ts';
import { measureMemory } from './memory.ts';
import { timeOpening } from './opening.ts';
import { measurePeer, PATIENCE_MS } from './peer.ts';
import { findCursor, onLanes, openWindow } from './window.ts';

const [OPENING_MS, FRAME_MS, EDIT_MS, LEAD] = [1000, 8, 16, 2];
const [OPENINGS, STEPS, EDITS] = [5, 240, 100];
/** Fewer, because the peer takes many frames over each. */
const PEER_STEPS = 60;
/** These many steps of these many wheel pixels go from the whole recording to the finest scale. */
const [ZOOM_STEPS, ZOOM_PIXELS] = [145, 30];

interface Times {
  readonly opening: number;
  readonly gestures: Record<string, FrameCosts>;
  readonly edits: number[];
}

/** `archive` measures only the project of many recordings. */
export async function measure(args: readonly string[]): Promise<Figure[]> {
  if (args.includes('archive')) return measureArchive();
  const inputs = await timelineInputs();
  const announce = (what: string): void => console.error(`${what} (load ${loadavg()[0].toFixed(1)})`);
  announce('Opening, panning, zooming, dragging and editing');
  const { opening, gestures, edits } = await measureTimes(inputs);
  announce('Memory');
  const memory = await measureMemory(inputs);
  announce('An archive');
  const archive = await measureArchive();
  announce(`wavesurfer.js, which is given ${PATIENCE_MS / 1000} s to open`);
  const peer = await measurePeer(inputs, PEER_STEPS);
  const bound = peer.opening === null ? ', at least' : '';
  const peerPan = peer.panning && percentile(peer.panning.running, 95);
  return [
    under(`warm opening, median of ${OPENINGS} (ms)`, opening, OPENING_MS),
    ...Object.entries(gestures).flatMap(([name, { running, elapsed }]) => [
      under(`${name}: main-thread time a frame, p95 (ms)`, percentile(running, 95), FRAME_MS),
      reported(`${name}: the same with waits for a core (ms)`, percentile(elapsed, 95)),
    ]),
    under('edit shown and stored, median (ms)', percentile(edits, 50), EDIT_MS),
    under('edit shown and stored, p95 (ms)', percentile(edits, 95), EDIT_MS),
    ...memory,
    ...archive,
    reported(`wavesurfer.js opening${bound} (ms)`, peer.opening ?? PATIENCE_MS),
    atLeast(`opening, times as fast as wavesurfer.js${bound}`, (peer.opening ?? PATIENCE_MS) / opening, LEAD),
    ...(peerPan === null
      ? []
      : [
          reported('wavesurfer.js pan: main-thread time a frame, p95 (ms)', peerPan),
          atLeast('pan, times as fast as wavesurfer.js', peerPan / percentile(gestures.pan.running, 95), LEAD),
        ]),
  ];
}

async function measureTimes(inputs: string): Promise<Times> {
  await using window = await openWindow(inputs);
  const { app, page } = window;
  const openings: number[] = [];
  while (openings.length < OPENINGS) openings.push(await timeOpening(page));

  const at = await onLanes(page);
  const gestures: Record<string, FrameCosts> = { pan: await frameCosts(app, () => pan(page, at, STEPS)) };
  for (const [name, cursor] of [
    ['drag a segment', 'pointer'],
    ['drag an edge', 'ew-resize'],
  ] as const) {
    const grip = await findCursor(page, cursor);
    gestures[name] = await frameCosts(app, () => drag(page, grip, STEPS));
  }
  await page.keyboard.press('3');
  const before = window.storedEdits();
  const edits = await timeEdits(page, EDITS);
  if (before < 2 || window.storedEdits() !== before + EDITS) throw new Error('Not every drag and key made an edit.');

  await page.keyboard.press('Shift+Z');
  gestures.zoom = await frameCosts(app, async () => {
    await zoom(page, at, ZOOM_STEPS, -ZOOM_PIXELS);
    await zoom(page, at, ZOOM_STEPS, ZOOM_PIXELS);
  });
  await zoom(page, { ...at, x: 200 }, 16, -ZOOM_PIXELS);
  gestures['pan with an hour in view'] = await frameCosts(app, () => pan(page, at, STEPS / 2));
  return { opening: percentile(openings, 50), gestures, edits };
}
