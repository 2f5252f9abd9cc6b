import { appendFileSync, copyFileSync, readFileSync } from 'node:fs';
import { findPeople } from '#app/analysers/links/find-people.ts';
import { overlap } from '#app/annotation/time.ts';
import { parseTime } from '#app/annotation/timecode.ts';
import { unit } from '#app/learning/vectors.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openProject } from '#main/store/project.ts';
import {
  allSaved,
  answerDialogs,
  expect,
  here,
  playerIsReady,
  press,
  projectWithSample,
  sample,
  seriousFindings,
  stored,
  test,
  typeAndEnter,
} from './workbench.ts';

const CAST = ['host', 'red', 'blue', 'green'];
const [heard, seen] = await Promise.all([readIndex(sample('voices.rttm')), readIndex(sample('faces.csv'))]);

/** The truth as a first pass, with embeddings that tell the characters apart, and the labels that `flaws` gives by index. */
function firstPass(role, truth, flaws = {}) {
  const stem = role.slice(0, -1);
  const segments = truth.map(({ begin, end, label }, index) => {
    const who = CAST.indexOf(label);
    const embedding = unit(
      Float32Array.from(
        { length: 32 },
        (_, axis) => Number(axis === who) + 0.12 * Math.sin(index * 32 * 12.9898 + axis * axis * 78.233),
      ),
    );
    const view = { time: begin, x: 0.05 + 0.23 * who, y: 0.2, width: 0.2, height: 0.4 };
    return {
      begin,
      end,
      label: flaws[index] ?? `${stem}-${who + 1}`,
      confidence: 0.7,
      embedding,
      ...(role === 'faces' && { view, boxes: [view] }),
    };
  });
  const settings = role === 'voices' ? { sameVoice: 0.7 } : { samePerson: 0.5 };
  return {
    name: role,
    role,
    origin: { by: 'analyser', analyser: role, engine: 'test', models: ['test'], settings },
    segments,
  };
}

const turnsOf = (truth, who) => truth.flatMap(({ label }, index) => (label === who ? index : []));

async function analysed(path, media, voiceFlaws?, faceFlaws?) {
  const project = openProject(path);
  const { id } = project.addRecording(await probeMedia(media));
  const [voices, faces] = [firstPass('voices', heard, voiceFlaws), firstPass('faces', seen, faceFlaws)];
  const people = findPeople({ voices: voices.segments, faces: faces.segments, costumes: [] });
  // The second voice is given to the face that never speaks.
  const parts = [
    [1, 1],
    [2, 4],
    [3, 3],
    [5, 0],
    [0, 2],
  ].map(([voice, face]) => ({
    voices: voice ? [`voice-${voice}`] : [],
    faces: face ? [`face-${face}`] : [],
    costumes: [],
  }));
  const cast = {
    characters: parts.map((each, index) => ({ ...each, label: `person-${index + 1}` })),
    links: parts.slice(0, 3).map(({ voices: [voice], faces: [face] }) => ({ voice, face, confidence: 0.6 })),
  };
  project.saveFindings(id, [voices, faces, voiceFlaws ? { ...people, cast } : people]);
  project.close();
}

function inTrack(name, recording?) {
  const { tracks, segments } = stored(recording);
  return segments.filter(({ trackId }) => trackId === tracks.find((track) => track.name === name).id);
}

test('a flawed first pass goes through the gallery, the matrix and the queue to an export that matches the truth', async ({
  launch,
}) => {
  const [path, media] = projectWithSample();
  const [hosts, greens] = [turnsOf(heard, 'host'), turnsOf(seen, 'green')];
  const voiceFlaws = { [hosts[1]]: 'voice-5', [hosts[2]]: 'voice-5', [turnsOf(heard, 'blue')[1]]: 'voice-2' };
  await analysed(path, media, voiceFlaws, { [greens[1]]: 'face-1', [greens[2]]: 'face-1' });
  const launched = await launch({ paths: [path] });
  const { page } = launched;
  await playerIsReady(page);

  // The gallery shows the two strangers first. Moving one brings the offer to move the other.
  await press(page, 'Control+2');
  await page.getByRole('button', { name: 'Face face-1', exact: true }).click();
  await page.getByRole('listbox', { name: 'Gallery of face-1' }).getByRole('option').first().click();
  expect.soft(await seriousFindings(page)).toEqual([]);
  await page.getByRole('button', { name: 'Move to…' }).click();
  await typeAndEnter(page, 'face-4');
  await expect(page.getByRole('region', { name: 'Proposal' })).toBeVisible();
  await press(page, 'v');
  await expect(page.getByRole('listbox', { name: 'To become face-4' }).getByRole('option')).toHaveCount(1);
  await press(page, 'a');
  await allSaved(page);
  expect(inTrack('faces').filter(({ label }) => label === 'face-4')).toHaveLength(greens.length);

  await press(page, 'Control+3');
  await page.getByRole('gridcell', { name: /^voice-2 with face-2:.*unlinked/ }).click();
  await expect(page.locator('video')).toHaveJSProperty('paused', false);
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('gridcell', { name: /^voice-2 with face-2:.*confirmed/ })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: /^voice-2 with face-4:.*unlinked/ })).toBeVisible();
  expect.soft(await seriousFindings(page)).toEqual([]);

  // The queue is answered as someone would who knows the truth.
  const whoIs = (text) => {
    const isVoice = text.startsWith('voice');
    const own = inTrack(isVoice ? 'voices' : 'faces').filter(({ label }) => label === text);
    const time = (who) =>
      (isVoice ? heard : seen).reduce(
        (sum, each) => sum + (each.label === who ? own.reduce((part, segment) => part + overlap(segment, each), 0) : 0),
        0,
      );
    return CAST.toSorted((one, other) => time(other) - time(one))[0];
  };
  await press(page, 'Control+1');
  const finished = page.getByText('No question is left');
  for (let asked = 0; asked < 40; asked++) {
    await expect(page.locator('.question').or(finished)).toBeVisible();
    if (await finished.isVisible()) break;
    const [title, clock] = await page.locator('.question h2 span').allInnerTexts();
    const [first, second] = (await page.locator('.evidence .muted').allInnerTexts()).map(
      (caption) => /\w+-\d+/.exec(caption)?.[0],
    );
    if (title === 'Who speaks here?') {
      const { label } = heard.find(({ begin }) => begin >= parseTime(clock));
      await press(
        page,
        String(stored().labels.find(({ text, key }) => key && text.startsWith('voice') && whoIs(text) === label).key),
      );
    } else if (title === 'Did we miss speech here?') await press(page, 'n');
    else await press(page, title === 'Who is this?' || whoIs(first) === whoIs(second) ? 'y' : 'n');
    await allSaved(page);
  }
  await expect(finished).toBeVisible();
  if (await page.getByRole('region', { name: 'Proposal' }).isVisible()) await press(page, 'a');

  await press(page, 'Control+2');
  await page.getByRole('button', { name: 'Back to the people' }).click();
  for (const [index, name] of CAST.entries()) {
    await page
      .getByRole('article')
      .filter({ has: page.getByRole('button', { name: `Face face-${index + 1}`, exact: true }) })
      .getByTitle('Name this person')
      .click();
    await typeAndEnter(page, name);
    await expect(page.getByRole('article', { name })).toBeVisible();
  }
  await answerDialogs(launched, here('out.csv'));
  await press(page, 'Control+e');
  await page.getByRole('radio', { name: /This recording/ }).check();
  await page.getByRole('combobox', { name: 'Format' }).selectOption('csv');
  await page.getByRole('button', { name: 'Export…' }).last().click();
  await expect(page.getByText(/Exported/)).toBeVisible();
  const rows = (entries) => entries.map(({ begin, end, label }) => `${begin} ${end} ${label}`).sort();
  const exported = Map.groupBy(await readIndex(here('out.csv')), ({ track }) => track);
  expect([rows(exported.get('voices')), rows(exported.get('faces'))]).toEqual([rows(heard), rows(seen)]);
  expect(
    stored()
      .links.map(({ voice, face }) => `${voice} ${face}`)
      .sort(),
  ).toEqual(['blue blue', 'host host', 'red red']);
});

test('cards are joined and parted by dragging, and only what is checked can be exported', async ({ launch }) => {
  const [path, media] = projectWithSample();
  await analysed(path, media, { [turnsOf(heard, 'host')[1]]: 'voice-5' });
  const launched = await launch({ paths: [path], size: [1600, 1000] });
  const { page } = launched;
  await playerIsReady(page);
  await press(page, 'Control+2');
  const chip = (name) => page.getByRole('button', { name, exact: true });
  const card = (name) => page.getByRole('article').filter({ has: chip(name) });
  await chip('Voice voice-5').dragTo(card('Face face-1'));
  await expect(chip('Voice voice-5')).toBeHidden();
  await chip('Voice voice-2').dragTo(page.locator('.drop-apart'));
  await expect(page.getByRole('region', { name: 'Voices with no face' })).toContainText('voice-2');
  await card('Voice voice-2').locator('> .glimpse').dragTo(card('Face face-2'));
  await chip('Menu of face face-4').click();
  await page.getByRole('menuitemcheckbox', { name: 'Not a person' }).click();
  await expect(page.getByRole('region', { name: 'Not people' })).toContainText('face-4');
  await allSaved(page);
  expect(
    stored()
      .links.map(({ voice, face, checked }) => `${voice} ${face} ${checked}`)
      .sort(),
  ).toEqual(['voice-1 face-1 false', 'voice-2 face-2 true', 'voice-3 face-3 false']);
  expect(new Set(inTrack('people').map(({ label }) => label)).size).toBe(3);

  await page.locator('.lane-name').first().click();
  await press(page, 'Home', 'Tab', 'c', 'c', 'k');
  await answerDialogs(launched, here('part.rttm'));
  await press(page, 'Control+e');
  await page.getByRole('checkbox', { name: /Only what is checked/ }).check();
  await page.getByRole('button', { name: 'Export…' }).last().click();
  await expect(page.getByText(/part\.uem/)).toBeVisible();
  expect(await readIndex(here('part.rttm'))).toHaveLength(2);
  expect(readFileSync(here('part.uem'), 'utf8')).toBe(
    `quiz 1 ${(heard[0].begin / 1e6).toFixed(3)} ${(heard[1].end / 1e6).toFixed(3)}\n`,
  );
});

for (const way of ['accepted', 'typed'])
  test(`someone named in one recording is suggested in another and, once ${way} there, is renamed in both`, async ({
    launch,
  }) => {
    const [path, media] = projectWithSample();
    copyFileSync(media, here('rematch.mp4'));
    // Padding gives the copy another fingerprint, and does not stop it playing.
    appendFileSync(here('rematch.mp4'), Buffer.from('0000000866726565', 'hex'));
    for (const file of [media, here('rematch.mp4')]) await analysed(path, file);
    const { page } = await launch({ paths: [path] });
    await playerIsReady(page);
    await page.locator('.lane-name', { hasText: 'face-3' }).dblclick();
    await typeAndEnter(page, 'blue');
    await expect(page.locator('.lane-name', { hasText: 'blue' }).first()).toBeVisible();

    await press(page, 'Control+PageDown', 'Control+1');
    await expect(page.getByRole('heading', { name: /^Is this blue\?/ })).toBeVisible();
    expect(inTrack('faces', 'rematch').some(({ label }) => label === 'blue')).toBe(false);
    if (way === 'accepted') await press(page, 'y');
    else {
      await page.locator('.lane-name', { hasText: 'face-3' }).dblclick();
      await typeAndEnter(page, 'blue');
    }
    await press(page, 'Control+2');
    await page.getByRole('article', { name: 'blue' }).getByTitle('Name this person').click();
    await typeAndEnter(page, 'navy');
    await expect(page.getByRole('article', { name: 'navy' })).toBeVisible();
    for (const recording of ['quiz', 'rematch']) {
      expect(inTrack('faces', recording).filter(({ label }) => label === 'navy')).toHaveLength(
        turnsOf(seen, 'blue').length,
      );
    }
  });
