import { expect, test } from 'vitest';
import { turnsToSegments } from './turns-to-segments.ts';

const turn = (from, to, speaker, confidence = 1) => ({
  from,
  to,
  speaker,
  confidence,
  embedding: Float32Array.of(1, 0),
});

test('joins a speaker across a breath and an interruption, but not across a long pause', () => {
  const segments = turnsToSegments([turn(500, 600, 7), turn(0, 100, 7), turn(90, 140, 2), turn(130, 430, 7, 0.6)]);
  expect(segments).toMatchObject([
    { begin: 0, end: 4_300_000, label: 'voice-1', confidence: expect.closeTo(0.7) },
    { begin: 900_000, end: 1_400_000, label: 'voice-2' },
    { begin: 5_000_000, end: 6_000_000, label: 'voice-1' },
  ]);
});
