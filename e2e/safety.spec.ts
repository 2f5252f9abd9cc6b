import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { parse } from 'csv-parse/sync';
import { ORIGIN } from '#app/api.ts';
import { probeMedia } from '#main/media/probe.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import { wholeAnalysis } from '#main/store/project.fixture.ts';
import { openProject } from '#main/store/project.ts';
import { electronExecutable } from '../scripts/electron.ts';
import { dropFiles, expect, here, playerIsReady, press, test as base } from './workbench.ts';

const LAUNCHER = join(import.meta.dirname, '../main/cli/launch.js');
const STRACE = ['--follow-forks', '--seccomp-bpf', '--quiet=all', '--string-limit=500'];
const canTrace = spawnSync('strace', [...STRACE, '--trace=execve', 'true']).status === 0;
const SHARE = '/net/127.0.0.1/tapes';

/** `lure` is the address of a server that nothing may call. */
const test = base.extend<{ lure: string }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  lure: async ({}, provide) => {
    let calls = 0;
    await using server = createServer((socket) => (calls++, socket.destroy()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await provide(`http://127.0.0.1:${server.address().port}`);
    expect(calls).toBe(0);
  },
});

test.skip(process.platform === 'win32', 'These tests make pipes.');

const markup = (lure) => `=1+1/../../../x<img id=planted src=${lure}/a onerror=alert(1)>`;

/** A project in which every text is a formula, a path and markup at once, and whose other media lead astray. */
async function hostileProject(lure) {
  mkdirSync(here('theirs'), { recursive: true });
  const path = here('theirs/p.castline');
  const project = openProject(path, { create: true });
  const media = await probeMedia(makeRecording(here('theirs/show.mp4')));
  project.saveFindings(project.addRecording(media).id, wholeAnalysis());
  project.close();

  execFileSync('mkfifo', [here('theirs/pipe.mp4')]);
  const database = new Database(path);
  database.pragma('foreign_keys = OFF');
  for (const change of [
    "recordings SET id = :text, fingerprint = '../../../escaped'",
    'tracks SET recordingId = :text, name = :text || name',
    'links SET recordingId = :text, voice = :text || voice, face = :text || face',
    'labels SET text = :text || text',
    'segments SET label = :text || label, note = :text, "begin" = "begin" / 10, "end" = "end" / 10',
    'people SET name = :text || name',
  ])
    database.prepare(`UPDATE ${change}`).run({ text: markup(lure) });
  database.prepare("INSERT INTO journal VALUES (1, ?, NULL, 0, 0, '[]')").run(markup(lure));
  const stray = database.prepare('INSERT INTO recordings (id, path, fingerprint, info) VALUES (?, ?, ?, ?)');
  [`${lure}/a.mp4`, `/${SHARE}/a.mp4`, '\\\\127.0.0.1\\tapes\\a.mp4', '/dev/zero', 'pipe.mp4'].forEach((place, n) =>
    stray.run(`stray-${n}`, place, `${n}`, JSON.stringify(media)),
  );
  database.close();
  return path;
}

/** ELAN files whose media, schema, vocabulary and entities all lie elsewhere. */
function hostileAnnotations(lure) {
  const eaf = (url, prologue = '') => `<?xml version="1.0"?>${prologue}
    <ANNOTATION_DOCUMENT xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="${lure}/s.xsd">
      <HEADER TIME_UNITS="milliseconds"><MEDIA_DESCRIPTOR MEDIA_URL="${url}" MIME_TYPE="video/mp4"/></HEADER>
      <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="900"/></TIME_ORDER>
      <TIER TIER_ID="../../tier" LINGUISTIC_TYPE_REF="t"><ANNOTATION>
        <ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="a" TIME_SLOT_REF2="b">
          <ANNOTATION_VALUE>${prologue ? '&far;' : `<![CDATA[${markup(lure)}]]>`}</ANNOTATION_VALUE>
        </ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
      <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="t" TIME_ALIGNABLE="true"/>
      <EXTERNAL_REF EXT_REF_ID="e" TYPE="ecv" VALUE="${lure}/v.ecv"/>
    </ANNOTATION_DOCUMENT>`;
  return [
    eaf(`${lure}/web.mp4`),
    eaf(`file://${SHARE}/share.mp4`),
    eaf('./pipe.mp4'),
    eaf('entity.mp4', `<!DOCTYPE x SYSTEM "${lure}/x.dtd" [<!ENTITY far SYSTEM "${lure}/e">]>`),
  ].map((text, n) => (writeFileSync(here(`theirs/${n}.eaf`), text), here(`theirs/${n}.eaf`)));
}

const tracedCalls = (log) => readFileSync(log, 'utf8').split('\n');

test("someone else's texts stay text in every panel, and their media are not followed", async ({ launch, lure }) => {
  const { page } = await launch({ paths: [await hostileProject(lure)] });
  await playerIsReady(page);
  await expect(page.getByRole('gridcell', { name: 'Missing' })).toHaveCount(5);
  await press(page, 'Tab', 'k');
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('tabpanel')).not.toBeEmpty();
    if (/People|Links|Segments|Labels|History/.test(await tab.innerText()))
      await expect(page.getByRole('tabpanel')).toContainText(markup(lure));
    await expect(page.locator('#planted')).toHaveCount(0);
  }
  await dropFiles(page, hostileAnnotations(lure));
  await expect(page.getByRole('alert')).toContainText('3.eaf');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('p / web');
  await expect(page.locator('#planted')).toHaveCount(0);
});

test('a damaged recording is named, and the window goes on', async ({ launch, lure }) => {
  const project = await hostileProject(lure);
  new Database(project).exec("UPDATE segments SET boxes = '[null]'").close();
  const { page, errors } = await launch({ paths: [project] });
  await expect(page.getByRole('alert')).toContainText('is damaged: the segments of');
  await page.getByRole('gridcell', { name: 'stray-0' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('p / stray-0');
  expect(errors.splice(0).filter((error) => !error.includes('is damaged'))).toEqual([]);
});

test('the window cannot navigate away, open another, or fetch from elsewhere', async ({ launch, lure }) => {
  const { app, page, errors } = await launch();
  writeFileSync(here('page.html'), '<title>Elsewhere</title>');
  const run = (script) =>
    app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code, true),
      script,
    );
  await run('window.isFirstPage = true');
  await dropFiles(page, [here('page.html')]);
  await expect(page.getByRole('alert')).toContainText('page.html');
  for (const address of [lure, `file://${here('page.html')}`, `${ORIGIN}/renderer.js`]) {
    const url = JSON.stringify(address);
    expect(await run(`open(${url})`)).toBeNull();
    await run(`location.href = ${url}; new Promise((resolve) => setTimeout(resolve, 200))`);
  }
  const planted = `<iframe src=${lure}></iframe><img src=${lure}><link rel=preconnect href=${lure}><meta http-equiv=refresh content="0;${lure}">`;
  await run(`document.body.insertAdjacentHTML('beforeend', '${planted}')`);
  expect(await run(`fetch('${lure}').then(() => 'fetched', () => 'refused')`)).toBe('refused');
  // Nor can Chromium, where no content policy holds.
  await expect(app.evaluate(({ net }, url) => net.fetch(url), lure)).rejects.toThrow('ERR_NAME_NOT_RESOLVED');
  expect(await run('[window.isFirstPage, location.href, typeof require]')).toEqual([true, `${ORIGIN}/`, 'undefined']);
  expect(app.windows()).toHaveLength(1);
  errors.length = 0;
});

test("the command opens no socket for someone else's files, runs nothing, and writes only where it is told", async ({
  lure,
}) => {
  test.skip(!canTrace, 'It needs strace.');
  const project = await hostileProject(lure);
  mkdirSync(here('out'));
  const env = { ...process.env, CASTLINE_CACHE: here('cache'), HF_HUB_OFFLINE: '1' };
  const chosen = [project, '--recording', markup(lure), '--track', `${markup(lure)}voices`];
  for (const [status, ...args] of [
    [1, 'import', ...hostileAnnotations(lure), '-p', project],
    [0, 'export', project, '-o', here('out/all.csv')],
    [0, 'export', ...chosen, '--format', 'clips', '-o', here('out/clips')],
    [0, 'convert', here('theirs/1.eaf'), here('out/1.eaf')],
    [0, 'analyse', here('theirs/show.mp4'), '-p', project, '--again'],
  ]) {
    const traced = [
      ...STRACE,
      '--trace=%network,%file',
      `--output=${here('trace')}`,
      process.execPath,
      LAUNCHER,
      ...args,
    ];
    const { code = 0, stderr } = await promisify(execFile)('strace', traced, { env, cwd: here() }).catch(
      (error) => error,
    );
    expect(code, stderr).toBe(status);
    const calls = tracedCalls(here('trace'));
    const pathsOf = (pattern) => calls.filter((call) => pattern.test(call)).flatMap((call) => /"(.*?)"/.exec(call)[1]);
    expect(calls.filter((call) => /AF_INET|"\/+net\/|"\/dev\/zero| open\w*\(.*pipe\.mp4/.test(call))).toEqual([]);
    expect(new Set(pathsOf(/ execve\(/))).toEqual(new Set([process.execPath]));
    const written = pathsOf(/O_WRONLY|O_RDWR| (mkdir|rename|unlink|link|symlink)\w*\(/).map((path) =>
      resolve(here(), path),
    );
    const allowed = [project, here('out'), here('cache'), '/dev/null'];
    expect(written.length).toBeGreaterThan(0);
    expect(written.filter((path) => !allowed.some((place) => path.startsWith(place)))).toEqual([]);
  }
  const cells = ['out/all.csv', 'out/clips/manifest.csv'].flatMap((name) =>
    parse(readFileSync(here(name)), { bom: true }).flat(),
  );
  expect(cells).toContain(`'${markup(lure)}`);
  expect(cells.filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
});

test('the app calls no address while it opens, plays, analyses and is typed in', async ({ launch, lure }) => {
  test.skip(!canTrace, 'It needs strace.');
  const project = await hostileProject(lure);
  const strace = `strace ${STRACE.join(' ')} --trace=connect,sendto,sendmsg,sendmmsg,execve`;
  writeFileSync(here('traced'), `#!/bin/sh\nexec ${strace} --output="$TRACE" "$ELECTRON" "$@"`, { mode: 0o755 });
  const env = { TRACE: here('trace'), ELECTRON: await electronExecutable(), HF_HUB_OFFLINE: '1' };
  const { app, page } = await launch({ paths: [project], wrapper: here('traced'), env });
  await playerIsReady(page);
  await press(page, 'Space', 'Control+f');
  await page.keyboard.type('a mispelt wrod ');
  const request = (...call) => page.evaluate((each) => window.castline.request(...each), call);
  await request('openPaths', hostileAnnotations(lure));
  await request('analyse', [markup(lure)], { again: true });
  await expect.poll(async () => (await request('jobs')).value[0].state, { timeout: 120_000 }).toBe('done');
  await app.close();
  const calls = tracedCalls(here('trace'));
  expect(calls.filter((call) => call.includes('node.mojom.NodeService') || call.includes('AF_UNIX'))).not.toEqual([]);
  expect(calls.filter((call) => call.includes('AF_INET'))).toEqual([]);
});
