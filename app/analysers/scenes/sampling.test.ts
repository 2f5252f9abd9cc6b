import { expect, test } from 'vitest';
import { span } from '../../annotation/time.ts';
import { film } from './films.fixture.ts';
import { glimpsesIn } from './sampling.ts';

const grey = (seconds, frameSeconds) => film([{ seconds, look: () => [99, 99, 99] }], frameSeconds);
const timesIn = async (source, count, ...spans) => {
  const found = await glimpsesIn(
    source.picture(),
    spans.map(([begin, end]) => span(begin * 1e6, end * 1e6)),
    count,
  );
  return found.map((glimpses) => glimpses.map(({ time, later }) => [time / 1e6, later?.seconds]));
};

test('spreads glimpses through spans that overlap, and jumps the long gaps', async () => {
  const source = grey(3600, 0.04);
  expect(await timesIn(source, 2, [3000, 3004], [0, 4], [2, 6])).toEqual(
    [
      [3001, 3003],
      [1, 3],
      [3, 5],
    ].map((times) => times.map((time) => [time, 0.08])),
  );
  expect(source.opened).toEqual([1e6, 3001e6]);
});

test('takes a frame once, and measures no motion past the end of a span', async () => {
  expect(await timesIn(grey(1, 0.1), 4, [0.5, 0.6])).toEqual([[[0.5, undefined]]]);
});

test('a photograph answers for a span of any length, and nothing lies past the end', async () => {
  expect(await timesIn(grey(1, 1), 4, [0, 60], [0, 0], [5, 6])).toEqual([[[0, undefined]], [[0, undefined]], []]);
});
