import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeEach, expect, test, vi } from 'vitest';
import type { Media } from '#app/annotation/recording.ts';
import { findCached, writeCached } from './cache.ts';
import { scratch, watch } from './marks.fixture.ts';
import { loadPeaks } from './peaks.ts';
import { preparePlayback } from './playback.ts';
import { probeMedia } from './probe.ts';

const { at, cache, record } = scratch();
const named = (letter: string) => ({ fingerprint: letter.repeat(32) }) as Media;
const keep = (media: Media) => writeCached(media, 'data', (path) => writeFile(path, Buffer.alloc(1000)));

beforeEach(() => {
  rmSync(cache, { recursive: true, force: true });
  vi.stubEnv('CASTLINE_CACHE', cache);
  vi.stubEnv('CASTLINE_CACHE_GB', '');
});

test('past the limit the recording used longest ago goes, and models and abandoned drafts do not count', async () => {
  vi.stubEnv('CASTLINE_CACHE_GB', String(2500 / 1e9));
  mkdirSync(join(cache, 'models'), { recursive: true });
  writeFileSync(join(cache, 'models', 'model.onnx'), Buffer.alloc(9000));
  const [first, second] = [await keep(named('a')), await keep(named('b'))];
  writeFileSync(`${first}.part`, Buffer.alloc(9000));
  [`${first}.part`, dirname(first), dirname(second)].forEach((path, age) => utimesSync(path, age, age));
  await findCached(named('a'), 'data');
  const third = await keep(named('c'));
  expect([first, second, third, `${first}.part`].map(existsSync)).toEqual([true, false, true, false]);
  expect(readdirSync(join(cache, 'models'))).toEqual(['model.onnx']);
});

test('a write that fails leaves nothing', async () => {
  const write = (path: string) => writeFile(path, 'half').then(() => Promise.reject(new Error('full')));
  await expect(writeCached(named('a'), 'data', write)).rejects.toThrow('full');
  expect(readdirSync(join(cache, 'media', named('a').fingerprint))).toEqual([]);
});

test('a fingerprint cannot lead out of the cache', async () => {
  expect(dirname(dirname(await keep({ fingerprint: '../../out' } as Media)))).toBe(join(cache, 'media'));
});

test('the cache may be deleted while a proxy is being made', async () => {
  const media = await record('deleted.mpg');
  const progress = vi.fn().mockImplementationOnce(() => rmSync(cache, { recursive: true }));
  const { path } = await preparePlayback(media, 0, progress);
  expect((await watch(await probeMedia(path))).times).toHaveLength(100);
  expect(progress).toHaveBeenLastCalledWith(1);
});

test('without a cache there are still peaks, and a proxy fails in one sentence', async () => {
  writeFileSync(at('a file'), '');
  vi.stubEnv('CASTLINE_CACHE', at('a file'));
  const media = await record('uncached.mpg');
  expect(Math.max(...(await loadPeaks(media, 0)).values)).toBeGreaterThan(15_000);
  await expect(preparePlayback(media, 0)).rejects.toThrow(/^A playable copy of uncached.mpg could not be written in/);
});

test('two processes that race both get a whole proxy, and FFmpeg prints nothing', async () => {
  const media = await record('raced.mpg', { seconds: 20 });
  const script = `import { preparePlayback } from '${new URL('playback.ts', import.meta.url)}';
    process.stdout.write((await preparePlayback(${JSON.stringify(media)}, 0)).path);`;
  const run = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
  const [first, second] = await Promise.all([run(), run()]);
  expect(second).toEqual({ stdout: first.stdout, stderr: '' });
  expect(readdirSync(dirname(first.stdout))).toEqual(['proxy-0.mp4']);
  expect((await watch(await probeMedia(first.stdout))).times).toHaveLength(500);
});
