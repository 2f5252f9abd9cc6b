import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { probeMedia } from '#main/media/probe.ts';
import { openSound } from '#main/media/sound.ts';
import { loadModel } from '#main/models/load-model.ts';
import { fromSeconds, lengthOf, overlap, span, totalLength } from '../../annotation/time.ts';
import { agglomerate } from '../../learning/agglomerate.ts';
import { dot } from '../../learning/vectors.ts';
import { SAMPLE_RATE } from '../inputs.ts';
import { findVoices } from './find-voices.ts';

const SAMPLE = 'resources/sample/quiz';
const chunks = await Array.fromAsync(openSound(await probeMedia(`${SAMPLE}.mp4`)).samples());
const quiz = Float32Array.from(chunks.flatMap((chunk) => [...chunk]));
const truth = readFileSync(`${SAMPLE}.voices.rttm`, 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' '))
  .map(([, , , begin, length, , , label]) => ({ ...span(begin * 1e6, begin * 1e6 + length * 1e6), label }));
const names = [...new Set(truth.map(({ label }) => label))];
const soundOfTurn = ({ begin, end }) => quiz.subarray((begin * SAMPLE_RATE) / 1e6, (end * SAMPLE_RATE) / 1e6);
const labelsOf = (segments) => new Set(segments.map(({ label }) => label));

vi.stubEnv('HF_HUB_OFFLINE', '1');
const speakerModels = await Promise.all([loadModel('speaker-segmentation'), loadModel('speaker-embedding')]).then(
  ([segmentation, embedding]) => ({ segmentation, embedding }),
  () => undefined,
);

function soundOf(samples) {
  const chunk = 4096;
  return {
    duration: fromSeconds(samples.length / SAMPLE_RATE),
    async *samples() {
      for (let at = 0; at < samples.length; at += chunk) yield samples.slice(at, at + chunk);
    },
  };
}

function expectTheQuiz(segments) {
  const right = truth.flatMap((turn) =>
    segments
      .filter(({ label }) => label === `voice-${names.indexOf(turn.label) + 1}`)
      .map((found) => overlap(found, turn)),
  );
  const agreed = right.reduce((sum, length) => sum + length);
  expect(labelsOf(segments).size).toBe(names.length);
  expect(agreed / totalLength(truth)).toBeGreaterThan(0.95);
  expect(agreed / segments.reduce((sum, segment) => sum + lengthOf(segment), 0)).toBeGreaterThan(0.95);
}

for (const [engine, models] of Object.entries({ classic: null, neural: speakerModels })) {
  const segmentsOf = async (samples, speakers) =>
    (await findVoices(soundOf(samples), { models, speakers }, () => {})).segments;

  describe.skipIf(models === undefined)(
    `the ${engine} engine${models === null ? '' : ' (needs the speaker models)'}`,
    () => {
      test('finds who speaks in the sample, says how, and reports its progress', async () => {
        const shares = [];
        const { origin, segments } = await findVoices(soundOf(quiz), { models }, (share) => shares.push(share));
        expectTheQuiz(segments);
        expect(origin).toMatchObject({ engine, models: Object.values(models ?? {}).map(({ id }) => id) });
        expect(shares).toEqual(shares.toSorted((a, b) => a - b));
        expect(shares.at(-1)).toBe(1);
        for (const { confidence, embedding } of segments) {
          expect(confidence).toBeGreaterThan(0.5);
          expect(confidence).toBeLessThanOrEqual(1);
          expect(dot(embedding, embedding)).toBeCloseTo(1);
        }
      });

      test('keeps embeddings from which the same speakers can be found again', async () => {
        const segments = await segmentsOf(quiz);
        const items = segments.map((segment) => ({ vector: segment.embedding, weight: lengthOf(segment) }));
        const regrouped = agglomerate(items, { count: names.length }).map((cluster) => `voice-${cluster + 1}`);
        expect(regrouped).toEqual(segments.map(({ label }) => label));
      });

      test('hears the sample 60 dB quieter', async () => {
        expectTheQuiz(await segmentsOf(quiz.map((sample) => sample / 1000)));
      });

      test.each([1, 2, 3, 5])('finds %i speakers when told to', async (speakers) => {
        expect(labelsOf(await segmentsOf(quiz, speakers)).size).toBe(speakers);
      });

      test.each(names)('takes %s alone for one speaker', async (name) => {
        const turns = truth.filter(({ label }) => label === name);
        const samples = Float32Array.from(turns.flatMap((turn) => [...soundOfTurn(turn)]));
        expect(labelsOf(await segmentsOf(samples)).size).toBe(1);
      });

      test('finds one speaker in half a second, even when told of more', async () => {
        const segments = await segmentsOf(soundOfTurn(truth[0]).subarray(0, SAMPLE_RATE / 2), 4);
        expect(segments).toMatchObject([{ label: 'voice-1' }]);
        expect(segments[0].end).toBeLessThanOrEqual(500_000);
      });

      test.each([
        ['no samples', new Float32Array(0)],
        ['a few samples', quiz.subarray(20_000, 20_100)],
        ['silence', new Float32Array(20 * SAMPLE_RATE)],
        ['hiss', Float32Array.from({ length: 15 * SAMPLE_RATE }, (_, n) => ((Math.sin(n) * 43_758.5453) % 1) / 100)],
        [
          'hum',
          Float32Array.from(
            { length: 15 * SAMPLE_RATE },
            (_, n) => Math.sin((2 * Math.PI * 50 * n) / SAMPLE_RATE) / 10,
          ),
        ],
      ])('finds nobody in %s', async (_, samples) => {
        expect(await segmentsOf(samples)).toEqual([]);
      });

      test('lets go of the sound when it is stopped', async () => {
        const released = vi.fn();
        async function* samples() {
          try {
            yield* soundOf(quiz).samples();
          } finally {
            released();
          }
        }
        const stop = () => {
          throw new Error('stopped');
        };
        await expect(findVoices({ ...soundOf(quiz), samples }, { models }, stop)).rejects.toThrow('stopped');
        expect(released).toHaveBeenCalled();
      });

      test.runIf(engine === 'neural')('gives both speakers where one talks over the other', async () => {
        const samples = quiz.slice(0, 19 * SAMPLE_RATE);
        const interruption = soundOfTurn(truth[1]).subarray(0, 2 * SAMPLE_RATE);
        interruption.forEach((sample, at) => (samples[15 * SAMPLE_RATE + at] += sample));
        const during = (await segmentsOf(samples)).filter((segment) => overlap(segment, span(15e6, 17e6)) > 1e6);
        expect(labelsOf(during)).toEqual(new Set(['voice-1', 'voice-2']));
      });
    },
  );
}

test.skipIf(!speakerModels)('speech does not run on into digital silence (needs the speaker models)', async () => {
  const gated = new Float32Array(8 * SAMPLE_RATE);
  const speech = soundOfTurn(truth[3]);
  gated.set(speech, SAMPLE_RATE);
  const { segments } = await findVoices(soundOf(gated), { models: speakerModels }, () => {});
  expect(segments[0].begin).toBeGreaterThanOrEqual(fromSeconds(0.95));
  expect(segments.at(-1).end).toBeLessThanOrEqual(fromSeconds(1.05 + speech.length / SAMPLE_RATE));
});
