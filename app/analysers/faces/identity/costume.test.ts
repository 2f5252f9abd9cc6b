import { describe, expect, it } from 'vitest';
import { dot } from '../../../learning/vectors.ts';
import { paint } from '../pictures.fixture.ts';
import { BUST, FACE_PIXELS } from './bust.ts';
import { describeCostume } from './costume.ts';
import { SAME_COSTUME } from './grouping.ts';

const [RED, BLUE, GREEN, YELLOW, SKIN] = [
  [200, 30, 30],
  [30, 60, 190],
  [40, 170, 70],
  [230, 210, 40],
  [215, 160, 130],
];

/** `over` paints in front, at places given in face heights from the middle and from the hairline. */
function costumeOf({ cloth = RED, backdrop = GREEN, over = () => null, rows = BUST.height, others = [] }) {
  const image = paint(BUST.width, BUST.height, (x, y) => {
    const [aside, down] = [(x - BUST.width / 2) / FACE_PIXELS, y / FACE_PIXELS];
    if (y > rows) return [0, 0, 0];
    if (Math.hypot(aside / 0.4, (down - 0.5) / 0.6) < 1) return SKIN;
    return over(aside, down) ?? (Math.hypot(aside / 0.95, (down - 2.4) / 1.35) < 1 ? cloth : backdrop);
  });
  return describeCostume({ image, shown: { x: 0, y: 0, width: BUST.width, height: rows }, others });
}

describe('a costume', () => {
  const likePlainRed = (changes) => dot(costumeOf({}).vector, costumeOf(changes).vector);

  it('differs by colour against the same backdrop', () => {
    expect(likePlainRed({ cloth: BLUE })).toBeLessThan(SAME_COSTUME / 2);
  });

  it.each([
    ['the backdrop', { backdrop: BLUE }],
    ['bare skin', { over: (aside, down) => (Math.hypot(aside, down - 1.2) < 0.45 ? SKIN : null) }],
    ['a caption', { over: (_, down) => (down > 1.7 ? YELLOW : null) }],
    ['the next pane of a split screen', { over: (aside) => (aside > 0.7 ? YELLOW : null) }],
    ['what lies past the edge of the picture', { rows: 1.7 * FACE_PIXELS }],
    [
      'another head',
      {
        over: (aside, down) => (Math.hypot(aside - 0.5, down - 2) < 0.5 ? YELLOW : null),
        others: [{ x: BUST.width / 2, y: 1.5 * FACE_PIXELS, width: FACE_PIXELS, height: FACE_PIXELS }],
      },
    ],
  ])('leaves out %s', (_, changes) => {
    expect(likePlainRed(changes)).toBeGreaterThan(0.94);
  });

  it('is absent where the picture ends at the chin', () => {
    expect(costumeOf({ rows: FACE_PIXELS })).toBeNull();
  });
});
