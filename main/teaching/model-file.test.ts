import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { reportOn } from '#app/teaching/report.ts';
import { floats } from '#app/teaching/shapes.ts';
import { modelText, readModel } from './model-file.ts';

vi.mock('#app/teaching/subjects.ts', () => ({ SUBJECTS: { sounds: async () => subject } }));

const subject = { needs: 'sound', version: 3, shape: z.object({ layers: z.array(floats), bias: z.number() }) };
const card = {
  subject: 'sounds',
  needs: 'sound',
  track: 'événements',
  vocabulary: [],
  grouping: 'file',
  report: reportOn(['dog'], [{ truth: 'dog', given: null }], 5),
};
const parameters = { layers: [Float32Array.of(9, 0.1, -2e-20, 3).subarray(1), new Float32Array()], bias: 1 / 3 };
const text = modelText({ card, subject, parameters });
const edited = (fields) => JSON.stringify({ ...JSON.parse(text), ...fields });

test('a model comes back exactly, also after another tool has laid it out anew', async () => {
  for (const saved of [text, JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')]) {
    expect(await readModel(saved, 'm')).toEqual({ card, subject, parameters });
  }
});

test.each([
  ['other text', 'media,label', 'm is not a model'],
  ['other JSON', '{"format":"x"}', 'm is not a model'],
  ['endless nesting', '['.repeat(50_000) + ']'.repeat(50_000), 'm is not a model'],
  ['half a file', text.slice(0, text.length / 2), 'm is damaged or cut off'],
  ['a changed weight', text.replace('"float32":"z', '"float32":"y'), 'm is damaged'],
  ['a matrix of the wrong size', edited({ card: { ...card, report: { ...card.report, counts: [] } } }), 'm is damaged'],
  [
    'weights that are no numbers',
    modelText({ card, subject, parameters: { layers: [Float32Array.of(NaN)], bias: 0 } }),
    'm is damaged',
  ],
  ['a later format', edited({ version: 2, card: null }), 'a later Castline'],
  ['an unknown subject', edited({ card: { ...card, subject: 'constructor' } }), 'a later Castline'],
  ['an earlier method', edited({ subjectVersion: 2 }), 'an earlier Castline: teach it again'],
])('%s is refused with its cause', (_, saved, cause) => expect(readModel(saved, 'm')).rejects.toThrow(cause));
