import { describe, expect, it } from 'vitest';
import { span } from '../../../annotation/time.ts';
import { unit } from '../../../learning/vectors.ts';
import { tracksByShot } from '../tracking/face-tracks.ts';
import { costumeFindings, faceFindings, findAppearances } from './labels.ts';

const RECOGNISER = { samePerson: 0.5, maybeSamePerson: 0.2, trustInContext: 0.3 };
const [ANA, BEN, CAI] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** At a cosine of 0.35 from ANA. */
const NEARLY_ANA = [0.35, 0, 0.937];
const [RED, BLUE] = [
  [1, 0],
  [0, 1],
];

const seconds = (begin, end) => span(begin * 1e6, end * 1e6);

function piece(begin, end, face, { costume = RED, x = 0.1, height = 0.2, quality = 0.95 } = {}) {
  const view = { time: begin * 1e6, x, y: 0.1, width: height, height };
  const likeness = (vector, weight) => ({ vector: unit(Float32Array.from(vector)), weight, view });
  const portraits = face ? [{ face: likeness(face, quality), costume: likeness(costume, 1), score: 0.9 }] : [];
  return { ...seconds(begin, end), boxes: [view], portraits };
}

/** Shots last ten seconds each. */
function appearancesOf(pieces) {
  const shots = Array.from({ length: Math.ceil(pieces.at(-1).end / 1e7) }, (_, shot) =>
    seconds(10 * shot, 10 * shot + 10),
  );
  return findAppearances(tracksByShot(pieces, shots, RECOGNISER), RECOGNISER);
}

const brief = (findings) => findings.map(({ begin, end, label }) => `${begin / 1e6}-${end / 1e6} ${label}`);
const facesOf = (...pieces) => brief(faceFindings(appearancesOf(pieces), RECOGNISER));

describe('faces', () => {
  it('on screen at once are never one person', () => {
    expect(facesOf(piece(0, 10, ANA), piece(0, 10, ANA, { x: 0.6 }))).toEqual(['0-10 face-1', '0-10 face-2']);
  });

  it('span their shot through short misses, and stop at the cut', () => {
    const pieces = [piece(0.3, 4, ANA), piece(5, 7, null), piece(7, 9.6, ANA), piece(10, 20, ANA)];
    expect(facesOf(...pieces)).toEqual(['0-10 face-1', '10-20 face-1']);
  });

  it('that jump to another place just after a cut are still one person', () => {
    expect(facesOf(piece(0, 0.7, ANA), piece(0.7, 10, ANA, { x: 0.6 }))).toEqual(['0-10 face-1']);
  });

  it('are not told apart by a costume that was carried too far', () => {
    const carried = { ...piece(0, 6, ANA), carriedFrom: 3e6 };
    expect(facesOf(carried, piece(5, 10, ANA, { x: 0.6 }))).toEqual(['0-6 face-1', '5-10 face-1']);
  });

  it('do not gain a second label from a poor glimpse in their own place', () => {
    const glimpse = piece(4, 5, BEN, { quality: 0.3 });
    expect(facesOf(piece(0, 4, ANA), glimpse, piece(5, 10, ANA))).toEqual(['0-10 face-1']);
  });

  it('that take one place in turn stay apart', () => {
    expect(facesOf(piece(0, 5, ANA), piece(5, 10, BEN))).toEqual(['0-5 face-1', '5-10 face-2']);
  });

  it('that no close look confirmed, or that flit by, are left out', () => {
    expect(facesOf(piece(0, 10, null), piece(4, 4.3, BEN, { x: 0.6 }))).toEqual([]);
  });

  it.each([
    ['poorly seen, in the same clothes', { quality: 0.3 }, 'face-1'],
    ['poorly seen, in other clothes', { quality: 0.3, costume: BLUE }, 'face-2'],
    ['clearly seen, in the same clothes', {}, 'face-2'],
  ])('of doubtful likeness: %s', (_, seen, label) => {
    expect(facesOf(piece(0, 10, ANA), piece(10, 20, NEARLY_ANA, seen))[1]).toBe(`10-20 ${label}`);
  });

  it('in a distant crowd are left out, but a few small ones are kept', () => {
    const small = [0.5, 0.6, 0.7, 0.8].map((x) => piece(0, 10, BEN, { x, height: 0.04, quality: 0.2 }));
    expect(facesOf(piece(0, 10, ANA), ...small)).toHaveLength(1);
    expect(facesOf(piece(0, 10, ANA), ...small.slice(1))).toHaveLength(4);
  });

  it('keep their labels through a thousand shots', () => {
    const pieces = Array.from({ length: 1000 }, (_, shot) =>
      piece(10 * shot, 10 * shot + 10, [ANA, BEN, CAI][shot % 3]),
    );
    expect(facesOf(...pieces).map((face) => face.split(' ')[1])).toEqual(
      pieces.map((_, shot) => `face-${(shot % 3) + 1}`),
    );
  });
});

describe('costumes', () => {
  it('change with the outfit, and are not shared by people who dress alike', () => {
    const pieces = [piece(0, 10, ANA), piece(10, 20, BEN), piece(20, 30, ANA, { costume: BLUE }), piece(30, 40, ANA)];
    expect(brief(costumeFindings(appearancesOf(pieces), { width: 4, height: 3 }))).toEqual([
      '0-10 costume-1',
      '10-20 costume-2',
      '20-30 costume-3',
      '30-40 costume-1',
    ]);
  });
});
