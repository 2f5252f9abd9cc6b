import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mediaAt, newProject } from '../store/project.fixture.ts';
import { forkWorker } from './fork-worker.ts';
import { Meter } from './meter.ts';
import { JobQueue } from './queue.ts';

const workerPath = fileURLToPath(new URL('worker.fixture.ts', import.meta.url));
const patiently = { timeout: 60_000 };

function setUp(cores = 4) {
  const project = newProject();
  const workers = [];
  let mostAtOnce = 0;
  const spawn = (path) => {
    workers.push(forkWorker(path));
    mostAtOnce = Math.max(mostAtOnce, workers.filter((each) => !each.killed && !each.signalCode).length);
    return workers.at(-1);
  };
  const queue = new JobQueue({ project, spawn, workerPath, cores });
  onTestFinished(() => queue.close());
  const names = (id) => project.tracks(id).map(({ name }) => name);
  return { project, queue, workers, names, mostAtOnce: () => mostAtOnce };
}

test.each([
  [1, 1, 1],
  [5, 2, 2],
])('on %i cores, %i workers run at once with %i threads each', async (cores, atOnce, threads) => {
  const { project, queue, names, mostAtOnce } = setUp(cores);
  expect(queue.add('show').id).toBe(queue.add('show').id);
  await queue.idle();
  expect(queue.jobs()).toMatchObject([{ state: 'done', share: 1, messages: [] }]);
  expect(names('show')).toEqual(['voices', 'faces', 'people', 'shots']);
  expect(project.annotations('show').links).toMatchObject([{ voice: 'voices-1', face: 'faces-1' }]);
  expect([mostAtOnce(), project.tracks('show')[0].origin.settings.threads]).toEqual([atOnce, threads]);
});

test('a worker that dies fails its job, and harms neither the other worker nor the next job', async () => {
  const { project, queue, names } = setUp();
  queue.add(project.addRecording(mediaAt('/crash.mp4')).id);
  queue.add('show');
  await queue.idle();
  expect(queue.jobs()).toMatchObject([
    {
      state: 'failed',
      messages: [expect.stringMatching(/^Finding faces in crash.mp4 failed: the worker process ended/)],
    },
    { state: 'done' },
  ]);
  expect(names('crash')).toEqual(['voices']);
});

test('cancelling ends the workers, keeps what has arrived, and skips a waiting job', async () => {
  const { project, queue, names, workers } = setUp();
  const running = queue.add(project.addRecording(mediaAt('/hang.mp4')).id);
  queue.cancel(queue.add('show').id);
  await vi.waitUntil(() => names('hang').length > 0 && queue.jobs()[0].share === 0.5, patiently);
  expect(queue.jobs()[0]).toMatchObject({ state: 'running', activity: 'Finding faces' });
  queue.cancel(running.id);
  await queue.idle();
  await vi.waitUntil(() => workers.every(({ signalCode }) => signalCode), patiently);
  expect(queue.jobs().map(({ state, messages }) => [state, ...messages])).toEqual([['cancelled'], ['cancelled']]);
  expect([names('hang'), names('show')]).toEqual([['voices'], []]);
});

test.each([
  ['sound alone', { picture: null }, undefined, ['voices', 'people']],
  ['picture alone', { sounds: [] }, undefined, ['faces', 'people', 'shots']],
  ['only shots', {}, ['shots'], ['shots']],
  ['only links', {}, ['links'], ['voices', 'faces', 'people']],
])('%s gives the tracks that it can', async (_, streams, only, expected) => {
  const { project, queue, names } = setUp();
  queue.add(project.addRecording({ ...mediaAt('/clip.mp4'), ...streams }).id, { only });
  await queue.idle();
  expect(names('clip')).toEqual(expected);
});

test('new voices are linked again', async () => {
  const { project, queue } = setUp();
  for (const only of [undefined, ['voices']]) {
    queue.add('show', { only, again: true });
    await queue.idle();
  }
  expect(project.annotations('show').links).toHaveLength(1);
});

test('an interrupted job resumes without redoing finished work, unless other options ask for it', async () => {
  const { project, queue, names } = setUp();
  const voicesAfter = async (options) => {
    queue.add('show', { only: ['voices', 'faces', 'shots', 'people'], ...options });
    await queue.idle();
    return project.tracks('show').find(({ name }) => name === 'voices').id;
  };
  const first = await voicesAfter({ only: ['voices'] });
  expect([await voicesAfter({}), names('show')]).toEqual([first, ['voices', 'faces', 'people', 'shots']]);
  const tracks = project.tracks('show');
  await voicesAfter({});
  expect([project.tracks('show'), queue.jobs().at(-1).messages]).toEqual([
    tracks,
    [expect.stringContaining('already analysed')],
  ]);
  expect(await voicesAfter({ speakers: 2 })).not.toBe(first);
});

test('the time left is that of the slowest task, not counting its download', () => {
  const meter = new Meter(['voices', 'faces']);
  meter.note('faces', { kind: 'downloading', title: 'YuNet', share: 0.5 }, 1);
  expect(meter.read(1)).toEqual({ activity: 'Downloading YuNet (50%)', share: 0, secondsLeft: null });
  for (const [name, share, time] of [
    ['voices', 0, 0],
    ['faces', 0, 20],
    ['voices', 0.75, 30],
    ['faces', 0.25, 30],
  ]) {
    meter.note(name, { kind: 'progress', share }, time);
  }
  expect(meter.read(30)).toEqual({ activity: 'Finding voices and faces', share: 0.25, secondsLeft: 30 });
});
