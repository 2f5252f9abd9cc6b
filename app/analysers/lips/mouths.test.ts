import { expect, test } from 'vitest';
import { synchrony } from '../../signal/synchrony.ts';
import { Mouths, READING } from './mouths.ts';
import { syllables } from './scene.fixture.ts';

const SIDE = 200;
const spot = (x, y, width, height) => Math.exp(-((x / width) ** 2) - (y / height) ** 2);

/** Two seconds of a face whose head nods and sways, found afresh every fifth frame. */
function openings(open, fps = 25) {
  const mouths = new Mouths({ width: SIDE, height: SIDE });
  let face;
  for (let frame = 0; frame < 2 * fps; frame++) {
    const time = frame / fps;
    const [x, y, gap] = [100 + 6 * Math.sin(5 * time), 120 + 3 * Math.sin(17 * time), 5 * open(time)];
    const shade = (across, down) =>
      180 -
      120 *
        (spot(across - 15, down + 30, 6, 4) +
          spot(across + 15, down + 30, 6, 4) +
          spot(across, down + 15, 6, 3) +
          spot(across, down - gap / 2, 12, 2 + gap / 2));
    const draw = ({ data, width }, region) => {
      const at = (origin, extent, pixel) => SIDE * (origin + (extent * (pixel + 0.5)) / width);
      for (let n = 0; n < data.length / 3; n++) {
        data.fill(
          shade(at(region.x, region.width, n % width) - x, at(region.y, region.height, Math.floor(n / width)) - y),
          3 * n,
          3 * n + 3,
        );
      }
    };
    if (frame % 5 === 0)
      face = { area: { x: x - 40, y: y - 75, width: 80, height: 100 }, landmarks: Array(5).fill({ x, y }) };
    mouths.see({ begin: Math.round(time * 1e6), draw }, [face]);
  }
  return mouths.readings.data.filter((_, at) => at % READING.width === READING.opening);
}

test('the opening of a mouth is read through the motion of its head', () => {
  const open = syllables(0);
  const [speaking, silent] = [openings(open), openings(() => 0)];
  const truth = speaking.map((_, step) => open((step + 1) / 25) - open(step / 25));
  expect(synchrony(speaking, truth, 0, 1)).toBeGreaterThan(0.9);
  expect(Math.hypot(...silent)).toBeLessThan(Math.hypot(...speaking) / 5);
});

test('a high frame rate costs no more readings', () => {
  expect(openings(() => 0, 50)).toHaveLength(49);
});
