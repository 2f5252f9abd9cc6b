import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { relabel, removeSegments, reshape, split } from '#app/annotation/segment-edits.ts';
import { contentsOf } from '#app/annotation/contents.ts';
import { totalLength } from '#app/annotation/time.ts';
import { breaches, DIALOGUE, edited, edits, shapes, tracksOf } from '#app/formats/eaf/eaf.fixture.ts';
import { eaf } from '#app/formats/eaf/eaf.ts';
import { textGrid } from '#app/formats/textgrid/textgrid.ts';
import { awkwardTracks } from '#app/formats/tracks.fixture.ts';
import { opened, scratchFolder } from '../store/project.fixture.ts';
import { exportFile } from './export-file.ts';
import { importFile } from './import-file.ts';
import {
  answersIn,
  canValidate,
  hasPraat,
  hasPympi,
  hasShared,
  readByPraat,
  readByPympi,
  SHARED,
  validate,
} from './peers.fixture.ts';
import { readAnnotations } from './read-index.ts';

const read = async (file) => (await readAnnotations(join(SHARED, file))).recordings[0].tracks;

function expectLabelled(segments, count, seconds) {
  const labelled = segments.filter(({ label }) => label.trim() !== '');
  expect(labelled).toHaveLength(count);
  expect(totalLength(labelled) / 1e6).toBeCloseTo(seconds, 3);
}

/** Imports a file into a new project, makes one edit, and exports it. */
async function throughProject(file, edit = () => []) {
  const folder = scratchFolder();
  const project = opened(join(folder, 'p.castline'));
  const [recordingId] = (await importFile(join(SHARED, file), () => project)).recordingIds;
  const annotations = project.annotations(recordingId);
  project.apply({ name: 'Edit', recordingId, changes: edit(annotations) });
  const path = join(folder, `out.${file.split('.').at(-1)}`);
  const notes = await exportFile(project, {}, path);
  return { path, folder, notes, annotations: project.annotations(recordingId) };
}

describe.skipIf(!hasShared)('files from other tools (skipped without ../shared)', () => {
  test.each(answersIn('eaf'))('%s reads to its right answer', async (file, answer) => {
    const tracks = await read(file);
    const aligned = tracks
      .filter(({ extra }) => !extra.eaf.stereotype?.startsWith('Symbolic'))
      .flatMap(({ segments }) => segments);
    expect(tracks).toHaveLength(answer.tiers);
    expect(tracks.flatMap(({ segments }) => segments)).toHaveLength(answer.annotations);
    expect(aligned).toHaveLength(answer.alignable);
    expectLabelled(
      aligned.filter(({ extra }) => !extra.eaf.untimed),
      answer.segments,
      answer.seconds,
    );
  });

  test.each(answersIn('textgrid'))('%s reads to its right answer', async (file, answer) => {
    const tracks = await read(file);
    const segments = (points) =>
      tracks.filter(({ extra }) => extra.textgrid.points === points).flatMap((track) => track.segments);
    expect(tracks).toHaveLength(answer.tiers);
    expect(segments(true)).toHaveLength(answer.points);
    expectLabelled(segments(false), answer.segments, answer.seconds);
  });

  test.each(answersIn('trs'))('%s reads to its right answer', async (file, answer) => {
    const [voices, transcript] = await read(file);
    expectLabelled(voices.segments, answer.segments, answer.seconds);
    // Ours has events and comments too, where the answer counts only words.
    expect(transcript.segments.length).toBeGreaterThanOrEqual(answer.sync_segments_with_text);
  });

  test.skipIf(!hasPympi).each(answersIn('eaf'))(
    '%s changes only where edited (skipped without pympi)',
    async (file) => {
      let id;
      const { path, notes } = await throughProject(file, (annotations) => {
        const open = annotations.tracks.filter(({ closed }) => !closed).map((track) => track.id);
        const segment = annotations.segments.find(({ trackId }) => open.includes(trackId));
        id = segment.extra.eaf.id;
        return relabel(contentsOf(annotations), [segment], '<é & "new">');
      });
      const expected = readByPympi(join(SHARED, file));
      Object.values(expected.tiers).find(({ annotations }) => annotations[id]).annotations[id][2] = '<é & "new">';
      expect(notes).toEqual([]);
      expect(readByPympi(path)).toEqual(expected);
    },
  );

  test.skipIf(!canValidate).each(answersIn('eaf'))(
    '%s stays valid and whole when parents are moved, split and deleted (skipped without xmllint)',
    async (file) => {
      const { path, annotations } = await throughProject(file, ({ segments, tracks }) => {
        const roots = tracks.filter(({ extra }) => !extra.eaf.stereotype).map(({ id }) => id);
        return segments
          .filter(({ trackId }) => roots.includes(trackId))
          .flatMap((each, n) =>
            [
              () => reshape(each, { begin: each.begin + 300_000, end: each.end + 700_000 }),
              () => split(each, Math.round((each.begin + each.end) / 2000) * 1000),
              () => removeSegments([each]),
              () => [],
            ][n % 4](),
          );
      });
      validate(path);
      const text = readFileSync(path, 'utf8');
      expect(breaches(text)).toEqual([]);
      const tracks = annotations.tracks.map((track) => ({
        ...track,
        segments: annotations.segments.filter(({ trackId }) => trackId === track.id),
      }));
      expect(shapes(tracksOf(text))).toEqual(shapes(tracks));
      if (hasPympi) expect(readByPympi(path).order).toEqual(expect.arrayContaining(tracks.map(({ name }) => name)));
    },
  );

  test.skipIf(!hasPraat).each(answersIn('textgrid'))(
    '%s is the same to Praat after import and export (skipped without Praat)',
    async (file) => {
      const { path, folder } = await throughProject(file);
      const filled = (each) =>
        readByPraat(each, folder).map((tier) => ({
          ...tier,
          items: tier.items.filter((item) => tier.points || item[2] !== ''),
        }));
      expect(filled(path)).toEqual(filled(join(SHARED, file)));
    },
  );
});

test.skipIf(!canValidate)(
  'any tracks, and any edits of an EAF, give a valid EAF (skipped without xmllint and ../shared)',
  () => {
    const folder = scratchFolder();
    const all = [
      ...fc.sample(awkwardTracks(1), 60),
      ...fc.sample(edits, 100).map((steps) => edited(tracksOf(DIALOGUE), steps)),
    ];
    const files = all.map((tracks, n) => {
      const file = join(folder, `${n}.eaf`);
      writeFileSync(file, eaf.write([{ id: 'x', media: { path: '/films/50% [a] é#1.mp4' }, tracks }], file).text);
      return file;
    });
    expect(() => validate(...files)).not.toThrow();
    if (hasPympi) expect(readByPympi(files[0]).media).toHaveLength(1);
  },
);

test.skipIf(!hasPraat)('Praat finds every segment of any tracks (skipped without Praat)', () => {
  const folder = scratchFolder();
  for (const tracks of fc.sample(awkwardTracks(1, /[\r\0]/), 12)) {
    writeFileSync(join(folder, 'x.TextGrid'), textGrid.write([{ id: 'x', tracks }]).text);
    const found = readByPraat(join(folder, 'x.TextGrid'), folder).flatMap(({ points, items }) =>
      items.filter((item) => points || item[2] !== ''),
    );
    const trimmed = (rows) => rows.map(([begin, end, text]) => `${begin} ${end} ${text.replace(/^ +$/, '')}`).sort();
    expect(trimmed(found)).toEqual(
      trimmed(tracks.flatMap(({ segments }) => segments.map(({ begin, end, label }) => [begin, end, label]))),
    );
  }
});
