import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { overlap } from '#app/annotation/time.ts';
import { seeded } from '#app/learning/random.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import { castline } from './command.ts';
import {
  allSaved,
  answerDialogs,
  expect,
  goTo,
  here,
  newProject,
  playerIsReady,
  press,
  runCommand,
  seriousFindings,
  stored,
  test,
} from './workbench.ts';

const NUDGE = 10_000;
const SOUNDS = {
  whistle: (time, pitch) => Math.sin(2 * Math.PI * pitch * (1800 * time + 300 * time * time)),
  buzz: (time, pitch) => 2 * ((time * pitch * 110) % 1) - 1,
};

/** A whistle and a buzz take turns over a hiss, for one second in every three. Gives them as they lie. */
function record(name, count, seed, first = 0) {
  const random = seeded(seed);
  const events = Array.from({ length: count }, (_, at) => ({
    begin: (3 * at + 1) * 1e6,
    end: (3 * at + 2) * 1e6,
    label: Object.keys(SOUNDS)[(at + first) % 2],
    pitch: 0.9 + 0.2 * random(),
  }));
  const sample = (time) => {
    const event = Math.floor(time % 3) === 1 && events[Math.floor(time / 3)];
    return 0.02 * (random() - 0.5) + (event ? 0.3 * SOUNDS[event.label](time % 1, event.pitch) : 0);
  };
  mkdirSync(here('clips'), { recursive: true });
  makeRecording(here(name), { seconds: 3 * count, sounds: [{ sampleRate: 16_000, channels: 1, sample }] });
  return events;
}

/** The label of the true event on which each segment mostly lies, if it has that label too. */
const hits = (segments, events) =>
  segments.map((each) => events.find((event) => event.label === each.label && overlap(event, each) > 0.6e6)?.label);
const labelsOf = (events) => events.map(({ label }) => label);

function succeeds(...args) {
  const result = castline(...args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

test('teaches from a table, and applies the model to a file, a whole clip and a project', async () => {
  const rows = record('clips/yard.wav', 10, 1).map(
    ({ begin, end, label }) => `clips/yard.wav,${begin / 1e6},${end / 1e6},${label}`,
  );
  const teach = (lines) => {
    writeFileSync(here('examples.csv'), ['media,begin,end,label', ...lines].join('\n'));
    return castline('teach', 'sounds', 'examples.csv', '-o', 'yard.castmodel', '--complete');
  };
  expect(teach(rows.slice(0, 2))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Teaching needs at least \d+ examples of each label: add \d+ more of .*\.\n$/),
  });
  expect(existsSync(here('yard.castmodel'))).toBe(false);
  expect(teach(rows)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^100.0% of the examples[^]*whistle/) });

  const events = record('street.wav', 4, 2);
  for (const output of ['found.csv', 'found.eaf']) {
    succeeds('apply', 'yard.castmodel', 'street.wav', '-o', output);
    expect(hits(await readIndex(here(output)), events)).toEqual(labelsOf(events));
  }

  record('one.wav', 1, 3);
  record('two.wav', 1, 4, 1);
  writeFileSync(here('bad.wav'), 'no sound');
  const batch = castline('apply', 'yard.castmodel', 'one.wav', 'bad.wav', 'two.wav', '--whole', '-o', 'whole.csv');
  expect(batch).toMatchObject({ status: 1, stderr: expect.stringMatching(/^bad\.wav is not .*\n$/) });
  expect(readFileSync(here('whole.csv'), 'utf8')).toMatch(
    /^recording,track,begin,end,label,confidence\none,sounds,0.000,3.000,whistle,[\d.]+\ntwo,sounds,0.000,3.000,buzz,[\d.]+\n$/,
  );

  expect(castline('apply', 'yard.castmodel', 'bad.wav', '-p', 'p.castline').status).toBe(1);
  expect(existsSync(here('p.castline'))).toBe(false);
  expect(succeeds('apply', 'yard.castmodel', 'street.wav', '-p', 'p.castline').stdout).toBe(
    'street: sounds, 4 proposed\n',
  );
  const proposed = stored('street');
  expect(hits(proposed.segments, events)).toEqual(labelsOf(events));
  succeeds('apply', 'yard.castmodel', 'street.wav', '-p', 'p.castline');
  expect(stored('street')).toEqual(proposed);
  expect(castline('teach', 'sounds', 'p.castline', '--unchecked', '-o', 'own.castmodel').stderr).toContain('and has 0');
  expect(castline('apply', 'examples.csv', 'street.wav', '-o', 'x.csv').stderr).toBe(
    'examples.csv is not a model that Castline was taught.\n',
  );
});

test('a recording that cannot be labelled is named, and the others still get their proposals', async ({ launch }) => {
  const rows = record('yard.wav', 10, 1).map(({ begin, end, label }) => `yard,${begin / 1e6},${end / 1e6},${label}`);
  writeFileSync(here('examples.csv'), ['media,begin,end,label', ...rows].join('\n'));
  succeeds('teach', 'sounds', 'examples.csv', '-o', 'yard.castmodel', '--complete');
  const names = ['first', 'spoilt', 'last'];
  names.forEach((name, seed) => record(`${name}.wav`, 2, seed + 2));
  const app = await launch({ paths: [newProject(), ...names.map((name) => here(`${name}.wav`))] });
  const { page } = app;
  await playerIsReady(page);
  await answerDialogs(app, here('yard.castmodel'));
  await runCommand(page, 'Open a model');
  await page.getByLabel('All 3 recordings').check();
  writeFileSync(here('spoilt.wav'), 'no sound');
  await press(page, 'Enter');
  await expect(page.getByText(/^spoilt\.wav /)).toBeVisible({ timeout: 90_000 });
  expect(names.map((name) => stored(name).segments.length)).toEqual([2, 0, 2]);
});

test('teaches a sound in the window, and accepts, relabels and rejects its proposals', async ({ launch }) => {
  const [yard, street] = [record('yard.wav', 14, 1), record('street.wav', 2, 2)];
  const rows = yard
    .slice(0, 10)
    .map(({ begin, end, label }) => `yard,events,${begin / 1e6},${end / 1e6},${label},true`);
  writeFileSync(here('events.csv'), ['recording,track,begin,end,label,checked', ...rows].join('\n'));
  const app = await launch({ paths: [newProject(), here('yard.wav'), here('street.wav'), here('events.csv')] });
  const { page } = app;
  await playerIsReady(page);
  await expect(page.getByText('events', { exact: true }).first()).toBeVisible();
  const byHand = stored('yard').segments;

  await goTo(page, 0);
  await press(page, 'i');
  await goTo(page, 30);
  await press(page, 'o', '0', 'Control+t');
  const examples = page.getByRole('list', { name: 'Examples' }).getByRole('listitem');
  await expect(examples).toHaveText([/buzz\s*5/, /whistle\s*5/, /Marked as empty\s*20 s/]);
  expect(await seriousFindings(page)).toEqual([]);
  await press(page, 'Enter');
  const model = page.getByRole('dialog', { name: 'The model of “events”' });
  await expect(model.getByRole('status')).toContainText('100%', { timeout: 90_000 });
  await expect(model.getByRole('row', { name: /^whistle \d/ })).toHaveText('whistle5');
  expect(await seriousFindings(page)).toEqual([]);
  await answerDialogs(app, here('events.castmodel'));
  await model.getByRole('button', { name: 'Save the model…' }).click();
  await expect(model.getByRole('alert')).toContainText('Saved');
  await model.getByLabel('All 2 recordings').check();
  await press(page, 'Enter');

  const proposals = (id) => stored(id).segments.filter(({ checked }) => !checked);
  const asked = async (left) => {
    await expect(page.getByText(new RegExp(`^${left} proposals? left here`))).toBeVisible();
    await expect(page.getByRole('heading', { name: /^Is this “/ })).toBeVisible();
    await expect(page.locator('.status')).toContainText('unchecked');
  };
  await expect(page.getByRole('button', { name: '1 more recording' })).toBeVisible();
  await asked(4);
  expect(hits(proposals('yard'), yard)).toEqual(labelsOf(yard.slice(10)));
  expect(hits(proposals('street'), street)).toEqual(labelsOf(street));
  expect(await seriousFindings(page)).toEqual([]);

  const [accepted, relabelled, rejected] = proposals('yard').sort((one, other) => one.confidence - other.confidence);
  const other = stored('yard').labels.find(({ text }) => text !== relabelled.label);
  for (const begin of [1, 2].map((nudges) => accepted.begin - nudges * NUDGE)) {
    await press(page, 'ArrowLeft');
    await expect.poll(() => stored('yard').segments.find(({ id }) => id === accepted.id).begin).toBe(begin);
    await expect(page.getByRole('heading', { name: /^Is this “/ })).toBeVisible();
  }
  await press(page, 'y');
  await asked(3);
  await press(page, other.key);
  await asked(2);
  await press(page, 'n');
  await asked(1);
  await allSaved(page);
  const work = () => ({ ...stored('yard'), segments: stored('yard').segments.filter(({ checked }) => checked) });
  const reviewed = work();
  expect(new Set(reviewed.segments)).toEqual(
    new Set([
      ...byHand,
      { ...accepted, begin: accepted.begin - 2 * NUDGE, checked: true },
      { ...relabelled, label: other.text, checked: true },
    ]),
  );
  expect(reviewed.tracks[0].silences.at(-1)).toEqual({ begin: rejected.begin, end: rejected.end });

  await press(page, 'Control+Shift+t');
  await page.getByRole('progressbar', { name: 'Teaching' }).waitFor();
  await expect(model.getByRole('row', { name: /^whistle \d/ })).toBeVisible({ timeout: 90_000 });
  await press(page, 'Enter');
  await expect(page.locator('.status')).toContainText(/proposals? in yard/);
  expect(work()).toEqual(reviewed);
  expect(proposals('yard').filter((each) => overlap(each, rejected) > 0)).toEqual([]);

  await press(page, 'Shift+Y');
  await asked(2);
  await press(page, 'y');
  await asked(1);
  await allSaved(page);
  expect(stored('street').segments.filter(({ checked }) => checked)).toHaveLength(1);
  await runCommand(page, 'Open a model');
  await expect(model.getByRole('row', { name: /^whistle \d/ })).toHaveText('whistle5');
  await press(page, 'Escape', 'Control+t', 'Enter');
  await page.getByRole('progressbar', { name: 'Teaching' }).waitFor();
  await press(page, 'Escape');
  await expect(page.getByRole('progressbar', { name: 'Taught model' })).toBeHidden();
  await expect(page.getByRole('dialog')).toBeHidden();
});
