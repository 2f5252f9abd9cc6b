import { join } from 'node:path';
import { under, type Figure } from '../figure.ts';
import { pan, zoom } from './hand.ts';
import { RECORDINGS } from './inputs.ts';
import { timeOpening, whenShown } from './opening.ts';
import { onLanes, openWindow } from './window.ts';

const MOST_MEGABYTES = 400;

/** The renderer's peak resident memory, shared pages included. The window is a new one, since tracing takes memory. */
export async function measureMemory(inputs: string): Promise<Figure[]> {
  await using window = await openWindow(inputs);
  const { app, page } = window;
  const peak = (): Promise<number> =>
    app.evaluate((electron) => {
      const renderer = electron.BrowserWindow.getAllWindows()[0].webContents.getOSProcessId();
      return (electron.app.getAppMetrics().find(({ pid }) => pid === renderer)!.memory.peakWorkingSetSize * 1024) / 1e6;
    });

  await timeOpening(page);
  const at = await onLanes(page);
  await pan(page, at, 120);
  await zoom(page, at, 60, 30);
  const withOne = await peak();

  await app.evaluate((electron, path) => electron.app.emit('open-file', {}, path), join(inputs, 'many.castline'));
  const library = page.getByRole('grid', { name: 'Recordings' });
  await library.getByText('long-1', { exact: true }).click();
  await whenShown(page);
  for (let number = 2; number <= RECORDINGS; number++) {
    await library.press('ArrowDown');
    await whenShown(page);
  }
  await library.getByRole('row', { name: `long-${RECORDINGS}`, selected: true }).waitFor();
  return [
    under('peak renderer memory (MB)', withOne, MOST_MEGABYTES),
    under(`peak renderer memory over ${RECORDINGS} such recordings (MB)`, await peak(), MOST_MEGABYTES),
  ];
}
