import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Failure } from '#app/failure.ts';
import { forkWorker } from './fork-worker.ts';
import { WorkerChannel, WorkerEnded } from './worker-channel.ts';

const workerPath = fileURLToPath(new URL('worker.fixture.ts', import.meta.url));

function channel() {
  const worker = new WorkerChannel(forkWorker, workerPath);
  onTestFinished(() => worker.stop());
  return worker;
}

test('carries typed arrays, news and failures', async () => {
  const worker = channel();
  const news = [];
  expect(await worker.call('echo', Float32Array.of(1, 2), (each) => news.push(each))).toEqual(Float32Array.of(1, 2));
  expect(news).toEqual(['news']);
  await expect(worker.call('refuse')).rejects.toThrow(new Failure('Refused.'));
});

test('a death rejects the calls in flight, and the next call starts a new process', async () => {
  const worker = channel();
  const pid = await worker.call('pid');
  const hanging = worker.call('hang');
  process.kill(pid, 'SIGKILL');
  await expect(hanging).rejects.toThrow(WorkerEnded);
  expect(await worker.call('pid')).not.toBe(pid);
});

test('a worker ends when its parent is killed', async () => {
  const script = `
    const { forkWorker } = require(${JSON.stringify(fileURLToPath(new URL('fork-worker.ts', import.meta.url)))});
    const worker = forkWorker(process.argv[1]).on('message', () => process.kill(process.pid, 'SIGKILL'));
    worker.send({ id: 1, name: 'hang' });
    worker.send({ id: 2, name: 'pid' });`;
  const parent = spawn(process.execPath, ['-e', script, workerPath]);
  let printed = '';
  parent.stderr.on('data', (chunk) => (printed += chunk));
  // The worker shares its parent's standard error, which closes only when both are gone.
  await once(parent, 'close');
  expect([parent.killed, parent.exitCode === 0, printed]).toEqual([false, false, '']);
});
