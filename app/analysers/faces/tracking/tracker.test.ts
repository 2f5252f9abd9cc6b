import { describe, expect, it } from 'vitest';
import { fromSeconds, toSeconds } from '../../../annotation/time.ts';
import { centreOf } from '../areas.ts';
import { squareAround } from '../detection/detector.ts';
import { paint } from '../pictures.fixture.ts';
import { glanceAt } from '../shots/glance.ts';
import { Tracker } from './tracker.ts';

const PICTURE = { width: 640, height: 360 };
const [WALL, SKIN, HAIR, RED, BLUE] = [
  [150, 170, 150],
  [215, 160, 130],
  [50, 30, 20],
  [200, 30, 30],
  [30, 60, 190],
];

/** Finds the one patch of skin in an image, if it is large enough. */
function skinDetector(scanned) {
  return {
    easyHeight: 12,
    panes: ({ width, height }, scale) => [
      {
        area: { x: 0, y: 0, width, height },
        input: { width: Math.round(width * scale), height: Math.round(height * scale) },
      },
    ],
    paneAround: (face) => squareAround(face, 3, 64),
    async scan({ width, height, data }) {
      scanned.push(width);
      let [left, top, right, bottom] = [width, height, 0, 0];
      for (let pixel = 0; pixel < width * height; pixel++) {
        if (data[3 * pixel] !== SKIN[0]) continue;
        const [x, y] = [pixel % width, Math.floor(pixel / width)];
        [left, top, right, bottom] = [
          Math.min(left, x),
          Math.min(top, y),
          Math.max(right, x + 1),
          Math.max(bottom, y + 1),
        ];
      }
      if (bottom - top < 10) return [];
      const area = { x: left, y: top, width: right - left, height: bottom - top };
      const landmarks = [-2, 2, 0, -1, 1].map((aside) => ({ x: centreOf(area).x + aside, y: centreOf(area).y }));
      return [{ area, landmarks, score: 1 }];
    },
  };
}

function colourAt(person, x, y) {
  if (!person) return WALL;
  const { middle = 200, size = 60, head = SKIN, cloth = RED } = person;
  const [aside, down] = [(x - middle) / size, (y - 60) / size];
  if ((aside / 0.4) ** 2 + ((down - 0.5) / 0.5) ** 2 < 1) return head;
  return (aside / 0.95) ** 2 + ((down - 2.4) / 1.4) ** 2 < 1 ? cloth : WALL;
}

/** Five frames a second of the person whom `personAt` gives for each time. */
async function track(seconds, personAt) {
  const [scanned, trails] = [[], []];
  const tracker = new Tracker(skinDetector(scanned), PICTURE);
  for (let index = 0; index < 5 * seconds; index++) {
    const person = personAt(index / 5);
    const draw = ({ width, height, data }, box = { x: 0, y: 0, width: 1, height: 1 }) => {
      const [across, down] = [(x) => box.x + (box.width * x) / width, (y) => box.y + (box.height * y) / height];
      data.set(paint(width, height, (x, y) => colourAt(person, 640 * across(x), 360 * down(y))).data);
    };
    const frame = { begin: fromSeconds(index / 5), end: fromSeconds((index + 1) / 5), draw };
    trails.push(...(await tracker.see(frame, glanceAt(frame))));
  }
  trails.push(...tracker.breakAt(fromSeconds(seconds)));
  const spans = trails.map(({ begin, end }) => [toSeconds(begin), toSeconds(end)]);
  return {
    spans,
    last: trails.at(-1).places.at(-1).area,
    surveys: scanned.filter((width) => width === PICTURE.width).length,
  };
}

const about = (seconds) => expect.closeTo(seconds, 0);

describe('a costume', () => {
  it('carries someone who turns away and walks off to one side', async () => {
    const { spans, last } = await track(6, (time) => (time < 1 ? {} : { head: HAIR, middle: 200 + 50 * (time - 1) }));
    expect(spans).toEqual([[0, 6]]);
    expect(Math.abs(centreOf(last).x - 440)).toBeLessThan(15);
  });

  it('carries someone whose face grows too small to find', async () => {
    const { spans, last } = await track(8, (time) => ({ size: 40 * 0.8 ** Math.max(0, time - 1) }));
    expect(spans).toEqual([[0, 8]]);
    expect(last.height).toBeLessThan(12);
  });

  it('hands over, without a gap, to a new trail when a face shows again', async () => {
    const { spans } = await track(6, (time) => (time > 1 && time < 4 ? { head: HAIR } : {}));
    expect(spans).toEqual([
      [0, about(4)],
      [spans[0][1], 6],
    ]);
  });

  it.each([
    ['has left', null],
    ['has left their coat behind', { head: WALL }],
    ['gives way to someone in other clothes', { head: HAIR, cloth: BLUE }],
  ])('does not carry someone who %s', async (_, after) => {
    expect((await track(5, (time) => (time < 2 ? {} : after))).spans).toEqual([[0, about(2)]]);
  });

  it('does not turn a glimpse into an appearance', async () => {
    expect((await track(3, (time) => (time < 0.1 ? {} : { head: HAIR }))).spans).toEqual([[0, about(0)]]);
  });
});

describe('a survey', () => {
  it('is rare while nothing changes', async () => {
    expect((await track(8, () => ({}))).surveys).toBe(2);
  });

  it('soon finds a small face that comes into a still picture', async () => {
    const { spans } = await track(4, (time) => (time < 1.5 ? null : { size: 16 }));
    expect(spans).toEqual([[about(1.5), 4]]);
  });
});
