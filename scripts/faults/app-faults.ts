import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type ElectronApplication } from '@playwright/test';
import { Failure } from '#app/failure.ts';
import { launchApp } from '../launch-app.ts';
import { Annotator } from './annotator.ts';
import { UNPRIVILEGED, whileReadOnly } from './command-faults.ts';
import { assertEither, inspect } from './inspect.ts';
import { groupOf, kill, noOrphans } from './processes.ts';
import type { Round, Trial } from './round.ts';

/** Milliseconds of editing within which the kill comes: about as long as the analysis that runs meanwhile. */
const EDITING = 2000;
const PATIENCE = { timeout: 60_000 };
/** Bytes to which a file may grow. A lower limit would also deny Chromium its shared memory, as no full disk does. */
const ROOM = { least: 2_200_000, spread: 1_500_000 };

/** Has `work` do its harm to the app, and checks what the app leaves behind. */
function inApp(work: (app: ElectronApplication, annotator: Annotator, round: Round) => Promise<boolean>): Trial {
  return async (round) => {
    copyFileSync(round.inputs.analysed, round.project);
    const { app } = await launchApp(round.home, { paths: [round.project], env: round.env });
    const leader = app.process().pid!;
    const annotator = new Annotator(app, round);
    const struck = await work(app, annotator, round).finally(() => app.close().catch(() => {}));
    await noOrphans(leader);
    assertEither(inspect(round.project, round.inputs.wholeTracks), annotator.acknowledged, annotator.underWay);
    return struck;
  };
}

/** Edits while both recordings are analysed anew, and strikes at a random moment. Gives the step that was under way. */
async function amidWork(annotator: Annotator, round: Round, strike: () => void): Promise<{ last: Promise<unknown> }> {
  await annotator.request('analyse', ['talk', 'video'], { again: true, voiceEngine: 'classic' });
  let struck = false;
  const editing = (async () => {
    while (!struck) await annotator.step();
  })();
  await Promise.race([editing, sleep(round.below(EDITING))]);
  struck = true;
  strike();
  return { last: editing.catch((error: unknown) => error) };
}

export const appKilled = inApp(async (app, annotator, round) => {
  const leader = app.process().pid!;
  await amidWork(annotator, round, () => kill(leader));
  round.lingered = await noOrphans(leader);
  return true;
});

/** The page must come back by itself. */
export const pageKilled = inApp(async (app, annotator, round) => {
  const pid = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId());
  const loads = await app.evaluateHandle(({ BrowserWindow }) => {
    const seen = { count: 0 };
    BrowserWindow.getAllWindows()[0].webContents.on('did-finish-load', () => seen.count++);
    return seen;
  });
  await amidWork(annotator, round, () => kill(pid));
  // A script that is sent to the dead page is never answered.
  await expect.poll(() => loads.evaluate(({ count }) => count), PATIENCE).toBe(1);
  await expect.poll(() => annotator.run('document.title'), PATIENCE).toBe('p – Castline');
  return true;
});

/** The app must go on editing, analysing and reading media. */
export const appWorkerKilled = inApp(async (app, annotator, round) => {
  let struck = false;
  const { last } = await amidWork(annotator, round, () => {
    const workers = groupOf(app.process().pid!).filter(({ command }) => command.includes('node.mojom.NodeService'));
    struck = workers.length > 0 && kill(workers[round.below(workers.length)].pid);
  });
  const refusal = await last;
  if (refusal) assert.match(String(refusal), /ended unexpectedly/);
  else await annotator.edit();
  const isBusy = async (): Promise<boolean> =>
    (await annotator.request('jobs')).some(({ state }) => state === 'waiting' || state === 'running');
  await expect.poll(isBusy, PATIENCE).toBe(false);
  const { values } = await annotator.request('peaks', { recordingId: 'talk', stream: 0, channel: 0 });
  assert.ok(Object.values(values).some((level) => level > 0));
  return struck;
});

/** An edit that finds no room is refused, and the next succeeds once there is room again. */
export const appOutOfRoom = inApp(async (app, annotator, round) => {
  const limit = (bytes: number | string): void =>
    void execFileSync('prlimit', [`--pid=${app.process().pid}`, `--fsize=${bytes}:`]);
  // The limit comes with a signal, which a full disk does not.
  await app.evaluate(() => void process.on('SIGXFSZ', () => {}));
  limit(ROOM.least + round.below(ROOM.spread));
  await assert.rejects(async () => {
    for (;;) await annotator.edit();
  }, /disk may be full/);
  limit('unlimited');
  await annotator.edit();
  return true;
});

/** A folder that turns read-only under the open project refuses the edit, and the project can still be read. */
export const appReadOnly = inApp(async (app, annotator, round) => {
  const become = (uid: number): Promise<void> => app.evaluate((_, id) => process.seteuid!(id), uid);
  await whileReadOnly(round.folder, async () => {
    if (UNPRIVILEGED) await become(UNPRIVILEGED);
    await assert.rejects(
      annotator.edit(),
      (error) => error instanceof Failure && /read-only|may write/.test(error.message),
    );
    assert.match(await annotator.request('annotations', 'talk'), /voice-1/);
    if (UNPRIVILEGED) await become(0);
  });
  await annotator.edit();
  return true;
});
