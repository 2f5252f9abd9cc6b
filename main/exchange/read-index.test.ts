import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { totalLength } from '#app/annotation/time.ts';
import { readIndex } from './read-index.ts';

const folder = mkdtempSync(join(tmpdir(), 'castline-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['utf-16le', false],
  ['utf-32le', true],
  ['utf-32be', true],
  ['windows-1252', false],
])('a short file in %s is read rightly (byte-order mark: %s)', async (encoding, addBOM) => {
  for (const label of ['José', 'Zoë', 'é', 'Niño', 'Åsa', '“oui” – 5 €']) {
    writeFileSync(join(folder, 'x.csv'), iconv.encode(`begin,end,label\n1,2,${label}\n`, encoding, { addBOM }));
    expect(await readIndex(join(folder, 'x.csv'))).toMatchObject([{ label }]);
  }
});

test('an accent far into a file counts, and so does text that starts as a bitmap does', async () => {
  writeFileSync(join(folder, 'x.csv'), `begin,end,label\n${'1.5,2.5,Ana\n'.repeat(30_000)}1,2,é\n`, 'latin1');
  expect((await readIndex(join(folder, 'x.csv'))).at(-1).label).toBe('é');
  writeFileSync(join(folder, 'x.mdtm'), 'BMTV 1 0 1 speaker NA unknown Zoë\n');
  expect(await readIndex(join(folder, 'x.mdtm'))).toMatchObject([{ label: 'Zoë' }]);
});

test('a file that is not text is refused', async () => {
  writeFileSync(join(folder, 'x.csv'), Buffer.from('504b030414000600080000002100ff', 'hex'));
  await expect(readIndex(join(folder, 'x.csv'))).rejects.toThrow(/x.csv is not text/);
});

test('a table with a track for every row is refused', async () => {
  const rows = Array.from({ length: 1001 }, (_, n) => `${n},1,2,a\n`);
  writeFileSync(join(folder, 'x.csv'), `track,begin,end,label\n${rows.join('')}`);
  await expect(readIndex(join(folder, 'x.csv'))).rejects.toThrow(/limit of 1000/);
});

const shared = join(import.meta.dirname, '../../../shared/formats');
const hasShared = existsSync(join(shared, 'expected.json'));

describe.skipIf(!hasShared)('files from other tools (skipped without ../shared)', () => {
  const answers = hasShared ? JSON.parse(readFileSync(join(shared, 'expected.json'), 'utf8')) : {};
  // Tiered formats count their segments by rules of their own, and are tested beside their readers.
  const flat = Object.entries(answers).filter(([file]) => !/^(eaf|textgrid|trs)\//.test(file));

  test.each(flat)('%s reads to its right answer', async (file, answer) => {
    const all = await readIndex(join(shared, file));
    const labelled = all.filter(({ label }) => label.trim() !== '');
    const distinct = (entries, field) => new Set(entries.map((entry) => entry[field]));
    expect(labelled).toHaveLength(answer.segments);
    expect(totalLength(labelled) / 1e6).toBeCloseTo(answer.seconds, 3);
    expect(all).toHaveLength(answer.rows ?? answer.cues ?? answer.segments);
    if (answer.recordings) expect(distinct(all, 'recording').size).toBe(answer.recordings);
    if (answer.speakers) expect(distinct(all, 'label').size).toBe(answer.speakers);
    if (answer.voices)
      expect([
        ...distinct(
          all.filter(({ track }) => track === 'voices'),
          'label',
        ),
      ]).toEqual(answer.voices);
  });
});
