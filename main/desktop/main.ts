import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { app, dialog, Menu, nativeTheme } from 'electron';
import { ORIGIN } from '#app/api.ts';
import { messageOf } from '#app/failure.ts';
import { WorkerChannel } from '../jobs/worker-channel.ts';
import { annotationAnswers } from './annotation-answers.ts';
import { Desk } from './desk.ts';
import { exchangeAnswers } from './exchange-answers.ts';
import { answerRequests, deferred, teller } from './gateway.ts';
import { libraryAnswers } from './library-answers.ts';
import { Library } from './library.ts';
import { mediaAnswers } from './media-answers.ts';
import type { MediaWorker } from './media-worker.ts';
import { setMenus } from './menus.ts';
import { declareScheme, serveWindow } from './protocol.ts';
import { cutOffChromium } from './seclusion.ts';
import { readSettings } from './settings.ts';
import { teachingAnswers } from './teaching-answers.ts';
import { summaryAnswers } from './summary-answers.ts';
import { sourceAnswers } from './source-answers.ts';
import { createWindow } from './window.ts';
import { MEDIA_WORKER, spawn } from './workers.ts';

/** The files named on a command line. Run from a checkout, the first name is the app itself. */
function pathsIn(argv: readonly string[], folder: string): string[] {
  const named = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  return named.slice(app.isPackaged ? 0 : 1).map((path) => resolve(folder, path));
}

async function start(firstPaths: string[]): Promise<void> {
  const { modelFolder, open: lastProject } = readSettings();
  if (modelFolder) process.env.CASTLINE_MODELS ||= modelFolder;
  const window = createWindow();
  const tell = teller(window.webContents);
  const desk = new Desk(tell);
  const worker = new WorkerChannel<MediaWorker>(spawn, MEDIA_WORKER);
  const library = new Library(desk, worker);
  void worker.call('ready', undefined).catch(console.error);

  const open = async (paths: readonly string[]): Promise<void> => {
    const added = await library
      .open(paths)
      .catch((error: unknown) => ({ recordingIds: [], failures: [messageOf(error)] }));
    await loaded;
    tell('opened', added);
  };
  serveWindow((recordingId, view) => worker.call('thumbnail', { media: desk.mediaOf(recordingId), view }));
  answerRequests(window.webContents, {
    // Waiting for the project's lock instead would stop this process, and the player with it.
    ...deferred(
      { ...libraryAnswers(window, desk, library), ...annotationAnswers(desk), ...teachingAnswers(window, desk) },
      () => desk.loan,
    ),
    ...mediaAnswers(desk, worker),
    ...sourceAnswers(window, desk),
    ...exchangeAnswers(window, desk, library, worker),
    ...summaryAnswers(window, desk, worker),
    setTheme: (theme) => void (nativeTheme.themeSource = theme),
    setMenus: (plans) =>
      setMenus(plans, {
        recent: readSettings().recent,
        run: (id) => tell('action', { id }),
        open: (path) => void open([path]),
      }),
  });
  app.on('second-instance', (_event, _argv, _folder, paths) => {
    window.show();
    void open(paths as string[]);
  });
  app.removeAllListeners('open-file').on('open-file', (_, path) => void open([path]));
  // Media may have come or gone while the user was elsewhere.
  window.on('focus', () => desk.relistSoon());
  window.on('close', (event) => {
    if (desk.loan) {
      // Edits may be waiting behind the import.
      void desk.loan.then(() => window.close());
      return event.preventDefault();
    }
    if (!desk.hasUnsaved) return;
    const message = 'An edit could not be saved, and will be lost if you close now.';
    const buttons = ['Keep open', 'Close and lose it'];
    if (dialog.showMessageBoxSync(window, { type: 'warning', message, buttons, cancelId: 0 }) === 0)
      event.preventDefault();
  });
  // Edits that could not be saved die with the page that held them.
  window.webContents.on('render-process-gone', () => (desk.hasUnsaved = false));
  app.on('will-quit', () => desk.release());

  const loaded = window.loadURL(`${ORIGIN}/`);
  await open(firstPaths.length === 0 && lastProject && existsSync(lastProject) ? [lastProject] : firstPaths);
}

const paths = pathsIn(process.argv, process.cwd());
if (app.requestSingleInstanceLock(paths)) {
  declareScheme();
  cutOffChromium();
  app.commandLine.appendSwitch('js-flags', '--expose-gc');
  Menu.setApplicationMenu(null);
  // macOS names the file that started the app by an event, which comes before it is ready.
  app.on('open-file', (_, path) => paths.push(path));
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(() => start(paths));
} else {
  app.quit();
}
