import { expect, test } from 'vitest';
import { onBestDevice } from './best-device.ts';

const CPU_TIME = 100;

/** Two devices that double a number, on a clock that only they move. Gives the answers, and who ran how often. */
async function race(runs, { time = () => 10, answer = (value) => 2 * value, missing = false }) {
  let clock = 0;
  const counts = { cpu: 0, gpu: 0, started: 0, released: 0 };
  const device = (name, takes, gives) => ({
    inputNames: ['in'],
    outputNames: ['out'],
    release: async () => void counts.released++,
    async run(inputs) {
      clock += takes(counts[name]++);
      return { out: { data: inputs.in.data.map(gives), dims: [1] } };
    },
  });
  const start = async () => {
    counts.started++;
    if (missing) throw new Error('No such provider.');
    return device('gpu', time, answer);
  };
  const cpu = device(
    'cpu',
    () => CPU_TIME,
    (value) => 2 * value,
  );
  const network = onBestDevice(cpu, start, () => clock);
  const answers = [];
  for (let value = 1; value <= runs; value++) {
    answers.push((await network.run({ in: { data: Float32Array.of(value), dims: [1] } })).out.data[0]);
  }
  return { answers, ...counts };
}

const doubles = (count) => Array.from({ length: count }, (_, index) => 2 * (index + 1));

test('a short job never starts the GPU', async () => {
  expect(await race(15, {})).toMatchObject({ answers: doubles(15), started: 0 });
});

test('a faster GPU that agrees takes over, however long its first run is', async () => {
  const result = await race(100, { time: (run) => (run === 0 ? 5000 : 10), answer: (value) => 2.001 * value });
  expect(result).toMatchObject({ cpu: 25, gpu: 80, started: 1, released: 0 });
  expect(result.answers.slice(0, 25)).toEqual(doubles(25));
});

test.each([
  ['is hardly faster', { time: () => 0.9 * CPU_TIME }],
  ['is a little wrong', { answer: (value) => 2.05 * value }],
  ['is wrong on one probe only', { answer: (value) => (value === 24 ? 0 : 2 * value) }],
  ['gives no number', { answer: () => NaN }],
])('a GPU that %s is let go, and none of its answers is used', async (_, gpu) => {
  expect(await race(100, gpu)).toMatchObject({ answers: doubles(100), cpu: 100, started: 1, released: 1 });
});

test('a missing GPU is asked for once', async () => {
  expect(await race(100, { missing: true })).toMatchObject({ answers: doubles(100), started: 1 });
});

test('the CPU takes back the work of a GPU that fails later', async () => {
  const time = (run) => {
    if (run === 30) throw new Error('The device was lost.');
    return 10;
  };
  expect(await race(100, { time })).toMatchObject({ answers: doubles(100), cpu: 75, gpu: 31, released: 1 });
});
