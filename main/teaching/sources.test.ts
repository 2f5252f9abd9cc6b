import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../media/marks.fixture.ts';
import { makeRecording } from '../media/recordings.fixture.ts';
import { openSources } from './sources.ts';
import { lessonInTable } from './table-lesson.ts';

const { at } = scratch();
mkdirSync(at('clips'));
makeRecording(at('clips/Café.wav'), { seconds: 4 });
copyFileSync(at('clips/Café.wav'), at('copy.wav'));

async function sourcesOf(rows, options = {}) {
  writeFileSync(at('x.csv'), Buffer.from(`\ufeffmedia,begin,end,label\r\n${rows.join('\r\n')}`, 'utf16le'));
  const { files } = await lessonInTable(at('x.csv'), 'labels', {});
  const sources = await openSources(files, { needs: 'sound', isComplete: false, progress() {}, warn() {}, ...options });
  const brief = (spans) => spans.map(({ begin, end }) => `${begin / 1e6}-${end / 1e6}`).join();
  return sources.map(({ examples, background }) => [brief(examples), brief(background)]);
}

test('a file is one source under any spelling, and so is its copy', async () => {
  const rows = ['clips\\CAFÉ.WAV,3,9,a', './clips/Café.wav,1,2,a', 'clips/Cafe\u0301,2,3,b', `${at('copy.wav')},,,c`];
  expect(await sourcesOf(rows)).toEqual([['0-4,1-2,2-3,3-4', '']]);
});

test('only time that is said to be empty is background, unless the files are labelled throughout', async () => {
  const rows = ['copy.wav,1,2,a', 'copy.wav,1.5,3,(none)'];
  expect(await sourcesOf(rows)).toEqual([['1-2', '2-3']]);
  expect(await sourcesOf(rows, { isComplete: true })).toEqual([['1-2', '0-1,2-4']]);
});

test('a missing file, a time past its end and a missing picture are each named', async () => {
  await expect(sourcesOf(['copy.wav,,,a', 'gone.wav,,,a'])).rejects.toThrow('line 3: gone.wav is not found');
  await expect(sourcesOf(['copy.wav,150,190,a'])).rejects.toThrow('copy.wav ends at 4.0 s, before an example');
  await expect(sourcesOf(['copy.wav,,,a'], { needs: 'picture' })).rejects.toThrow('copy.wav has no picture.');
});
