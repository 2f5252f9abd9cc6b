import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { confine } from './seclusion.ts';
import { readSettings, writeSettings } from './settings.ts';

export function createWindow(): BrowserWindow {
  const { width, height, maximised } = readSettings().window;
  const window = new BrowserWindow({
    width,
    height,
    minWidth: 960,
    minHeight: 600,
    icon: join(import.meta.dirname, '../resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1e24' : '#f6f7f9',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // The spell checker would download dictionaries.
      spellcheck: false,
      // Playback must stop at the end of a segment also while the window is covered.
      backgroundThrottling: false,
    },
  });
  if (maximised) window.maximize();
  window.on('close', () => writeSettings({ window: { ...window.getNormalBounds(), maximised: window.isMaximized() } }));

  const { webContents } = window;
  confine(webContents);
  // Every edit is on disk, so a page that has died loses nothing by starting again.
  webContents.on('render-process-gone', (_, { reason }) => {
    // Reloading from within this event ends the whole app.
    if (['crashed', 'oom', 'killed'].includes(reason)) setImmediate(() => window.isDestroyed() || webContents.reload());
  });
  return window;
}
