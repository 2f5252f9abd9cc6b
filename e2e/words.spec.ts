import { mkdirSync, writeFileSync } from 'node:fs';
import { talk } from '#app/analysers/words/talk.fixture.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import { castline } from './command.ts';
import {
  expect,
  here,
  newProject,
  playerIsReady,
  press,
  runCommand,
  seriousFindings,
  stored,
  test,
} from './workbench.ts';

const PATIENCE = { timeout: 120_000 };
/** The dictionary lacks this spelling of "blue". */
const spelled = (label) => label.replace('blue', 'bloo');
const labels = (segments) => segments.map(({ label }) => label);

function record(name, sentences, seed) {
  const { samples, duration, words, phones } = talk(sentences, seed);
  const sample = (time) => samples[Math.round(time * 16_000)] ?? 0;
  mkdirSync(here(), { recursive: true });
  makeRecording(here(name), { seconds: duration / 1e6, sounds: [{ sampleRate: 16_000, channels: 1, sample }] });
  return { words: words.map((word) => ({ ...word, label: spelled(word.label) })), phones };
}

function writeTable(name, rows) {
  const lines = rows.map(({ begin, end, label }) => `talk.wav,${begin / 1e6},${end / 1e6},${label}`);
  writeFileSync(here(name), ['media,begin,end,label', ...lines].join('\n'));
}

function succeeds(...args) {
  const { status, stderr } = castline(...args);
  expect(status, stderr).toBe(0);
}

function on(recording, name) {
  const { tracks, segments } = stored(recording);
  const track = tracks.find((each) => each.name === name);
  return segments.filter(({ trackId }) => trackId === track?.id).sort((first, second) => first.begin - second.begin);
}

test('the command teaches words, reads them and aligns a transcript', async () => {
  test.slow();
  writeTable('words.csv', record('talk.wav', 30, 1).words);
  const teach = ['teach', 'words', 'words.csv', '-o', 'm.castmodel'];
  expect(castline(...teach)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The dictionary lacks “bloo”/),
  });
  writeFileSync(here('own.txt'), 'bloo B L UW1\n');
  succeeds(...teach, '--pronunciations', 'own.txt');

  const { words, phones } = record('new.wav', 3, 2);
  succeeds('apply', 'm.castmodel', 'new.wav', '--use', 'audio', '-o', 'read.csv');
  expect(labels(await readIndex(here('read.csv')))).toEqual(labels(words));
  expect(castline('apply', 'm.castmodel', 'new.wav', '--use', 'lips', '-o', 'no.csv').stderr).toMatch(/has no picture/);

  writeFileSync(here('new.txt'), labels(words).join('\n'));
  succeeds('apply', 'm.castmodel', 'new.wav', '--transcript', 'new.txt', '-o', 'timed.TextGrid');
  const byTrack = Object.groupBy(await readIndex(here('timed.TextGrid')), ({ track }) => track);
  expect([labels(byTrack.words), labels(byTrack.phones)]).toEqual([labels(words), labels(phones)]);
});

test('the window teaches words, proposes the rest and aligns a text', async ({ launch }) => {
  test.slow();
  const { words, phones } = record('talk.wav', 34, 1);
  const [known, rest] = [words.slice(0, 60), words.slice(60)];
  const text = { begin: rest[0].begin - 300_000, end: rest.at(-1).end + 300_000, label: labels(rest).join(' ') };
  const rows = [...known.map((word) => ['words', word]), ['text', text]].map(
    ([track, { begin, end, label }]) => `talk,${track},${begin / 1e6},${end / 1e6},${label},true`,
  );
  writeFileSync(here('known.csv'), ['recording,track,begin,end,label,checked', ...rows].join('\n'));
  const { page } = await launch({ paths: [newProject(), here('talk.wav'), here('known.csv')] });
  await playerIsReady(page);
  await page.getByText('words', { exact: true }).first().click();

  await press(page, 'Control+t');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: /^Words/ })).toBeChecked();
  await dialog.getByRole('button', { name: 'Teach', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('The dictionary lacks “bloo”', PATIENCE);
  await dialog.getByLabel('Your own pronunciations').fill('bloo B L UW');
  expect(await seriousFindings(page)).toEqual([]);
  await dialog.getByRole('button', { name: 'Teach', exact: true }).click();
  await expect(dialog).toContainText('It reads from the sound alone', PATIENCE);
  await expect(dialog.getByRole('radio', { name: 'Lips' })).toHaveCount(0);
  await dialog.getByRole('button', { name: 'Propose' }).click();
  await expect
    .poll(() => labels(on('talk', 'words').filter(({ checked }) => !checked)), PATIENCE)
    .toEqual(labels(rest));

  await page.getByText('text', { exact: true }).first().click();
  await runCommand(page, 'Align this track');
  await dialog.getByRole('button', { name: 'Align' }).click();
  await expect.poll(() => labels(on('talk', 'text words')), PATIENCE).toEqual(labels(rest));
  expect(labels(on('talk', 'text phones'))).toEqual(labels(phones.filter(({ begin }) => begin >= text.begin)));
  on('talk', 'text words').forEach(({ begin }, at) => expect(Math.abs(begin - rest[at].begin)).toBeLessThan(40_000));
  await press(page, 'Control+z');
  await expect.poll(() => on('talk', 'text phones')).toEqual([]);
});
