import { beforeAll, expect, test } from 'vitest';
import { normal, seeded } from '../../learning/random.ts';
import { accuracyOf } from '../../teaching/report.ts';
import { fitGrammar } from './grammar.ts';
import { hear } from './hearing.ts';
import { learn } from './learn.ts';
import { STEP } from './passage.ts';
import { pronounce } from './pronunciations.ts';
import { readWords } from './read-words.ts';
import { Reader } from './reader.ts';
import { WAVES } from './seeing.ts';
import { sentencesOf } from './sentences.ts';
import { talk, USED_PHONES } from './talk.fixture.ts';
import { words } from './words.ts';

const SLOW = 120_000;
const ignore = () => undefined;
const labels = (all) => all.map(({ label }) => label);
const worstEdge = (found, truth) =>
  Math.max(...found.flatMap(({ begin, end }, at) => [begin - truth[at].begin, end - truth[at].end]).map(Math.abs));

function sourceOf({ samples, duration, words: examples }) {
  async function* chunks() {
    for (let at = 0; at < samples.length; at += 1001) yield samples.slice(at, at + 1001);
  }
  const sound = () => ({ duration, samples: chunks });
  return { name: 'talk.wav', duration, sound, examples, background: [], ratings: [], traces: [] };
}

/** Each phone lights one wave of the mouth. */
function mouthsOf({ phones, duration }) {
  const random = seeded(3);
  const times = Float64Array.from({ length: duration / 40_000 }, (_, frame) => (frame + 0.5) * 40_000);
  const data = Float32Array.from({ length: times.length * WAVES }, () => 0.02 * normal(random));
  times.forEach((time, frame) => {
    const phone = phones.find(({ begin, end }) => begin <= time && time < end);
    if (phone) data[frame * WAVES + USED_PHONES.indexOf(phone.label)]++;
  });
  return { times, rows: { data, width: WAVES } };
}

const teach = (said) =>
  words.teach([sourceOf(said)], { seed: 1, progress: ignore, speech: async () => sourceOf(talk(3, 5)).sound() });
const fresh = talk(20, 2);
let taught;
beforeAll(async () => void (taught = await teach(talk(40, 1))), SLOW);

test('words are read and timed through a recording of several passages, at any gain', async () => {
  expect(accuracyOf(taught.report)).toBeGreaterThan(0.9);
  const model = words.shape.parse(taught.parameters);
  const quiet = sourceOf({ ...fresh, samples: fresh.samples.map((sample) => sample / 20) });
  const { segments } = await words.apply(model, quiet, ignore);
  expect(labels(segments)).toEqual(labels(fresh.words));
  expect(worstEdge(segments, fresh.words)).toBeLessThan(50_000);
});

test.each([0, 100, 48_000])('%i samples of silence hold no words', async (length) => {
  const silence = sourceOf({ samples: new Float32Array(length), duration: length * 62.5 });
  expect((await words.apply(taught.parameters, silence, ignore)).segments).toEqual([]);
});

test('a transcript gets the times of its words and phones, and a wrong one low confidence', async () => {
  const align = (...transcript) => words.apply(taught.parameters, sourceOf(fresh), ignore, { transcript });
  const whole = { begin: 0, end: Infinity, label: `${labels(fresh.words).join(', ')} .` };
  const { segments, phones, notes } = await align(whole, { begin: 0, end: 20_000, label: 'six' });
  expect(labels(phones)).toEqual(labels(fresh.phones));
  expect(worstEdge(segments, fresh.words)).toBeLessThan(30_000);
  expect(notes).toEqual(['In talk.wav, the text at 0 s has more words than fit in its time.']);
  expect(Math.min(...segments.map(({ confidence }) => confidence))).toBeGreaterThan(0.7);
  const [wrong] = (await align({ ...fresh.words[0], label: 'six' })).segments;
  expect(wrong.confidence).toBeLessThan(0.3);
});

test('what an aligner labels as silence is neither learnt nor aligned', { timeout: SLOW }, async () => {
  const withSilences = (said) => {
    const gaps = said.words.map(({ begin }, at) => ({
      begin: said.words[at - 1]?.end ?? 0,
      end: begin,
      label: at % 2 ? 'sp' : 'SIL',
    }));
    return {
      ...said,
      words: said.words.flatMap((word, at) => [gaps[at], word]).filter(({ begin, end }) => end > begin),
    };
  };
  expect((await teach(withSilences(talk(40, 1)))).report).toEqual(taught.report);
  const transcript = withSilences(fresh).words;
  const { segments } = await words.apply(taught.parameters, sourceOf(fresh), ignore, { transcript });
  expect(labels(segments)).toEqual(labels(fresh.words));
});

test('lips are read alone, and carry the words when noise drowns the sound', { timeout: SLOW }, async () => {
  const said = talk(40, 1);
  const senses = { energies: await hear(sourceOf(said).sound()), mouths: mouthsOf(said) };
  const model = learn(
    sentencesOf(sourceOf(said), senses),
    { lexicon: await pronounce(labels(said.words)), strangers: senses.energies },
    seeded(1),
  );
  const reader = new Reader(words.shape.parse(model));
  const random = seeded(4);
  const noise = await hear(sourceOf({ ...fresh, samples: fresh.samples.map(() => normal(random)) }).sound());
  for (const energies of [null, noise]) {
    const read = readWords(reader, { energies, mouths: mouthsOf(fresh) }, Math.floor(fresh.duration / STEP));
    expect(labels(read)).toEqual(labels(fresh.words));
  }
});

test('what cannot be learnt or read is named', async () => {
  const withLabel = (label) => ({
    ...fresh,
    words: fresh.words.map((word, at) => (at < 3 ? { ...word, label } : word)),
  });
  await expect(teach(withLabel('red one'))).rejects.toThrow(/one word in each segment/);
  await expect(pronounce(['red one'])).rejects.toThrow(/must hold one word/);
  await expect(teach(withLabel('blorft'))).rejects.toThrow(/lacks “blorft”/);
  await expect(words.apply(taught.parameters, sourceOf(fresh), ignore, { use: 'lips' })).rejects.toThrow(
    /cannot read lips/,
  );
  expect(words.shape.safeParse({ ...taught.parameters, words: taught.parameters.words.slice(1) }).success).toBe(false);
});

test('the grammar allows pairs like those seen, and no others', () => {
  const { data, width } = fitGrammar(
    [
      [0, 2],
      [1, 2],
      [1, 3],
    ],
    4,
  );
  const chance = (from, to) => data[from * width + to];
  expect(chance(0, 3)).toBeGreaterThan(0.1);
  expect([chance(0, 1), chance(2, 0), chance(4, 2)]).toEqual([0, 0, 0]);
  expect(data.subarray(0, width).reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
});
