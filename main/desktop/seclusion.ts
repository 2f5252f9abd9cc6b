import { app, type WebContents } from 'electron';

/** Leaves Chromium no way to another machine. Models are fetched by Node, in a worker. Call it before Electron is ready. */
export function cutOffChromium(): void {
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
}

/** Keeps the page where it is, whatever is dropped on it or gets into it. */
export function confine(page: WebContents): void {
  page.on('will-frame-navigate', (event) => event.preventDefault());
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.session.on('will-download', (event) => event.preventDefault());
  page.session.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
  page.session.setSpellCheckerLanguages([]);
}
