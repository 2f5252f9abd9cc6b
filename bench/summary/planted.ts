import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { fromSeconds, span, toSeconds, type Span } from '#app/annotation/time.ts';
import { srt } from '#app/formats/subtitles/srt.ts';
import { anyOf, between, seeded, shuffled, type Random } from '#app/learning/random.ts';
import { readExcerpt } from '#main/media/excerpt.ts';
import { probeMedia } from '#main/media/probe.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words as wordsIn } from '../media/make.ts';

export const CORPUS = join(import.meta.dirname, '../../../shared/corpus');
export const KINDS = ['sound', 'movement', 'name'] as const;

const [CLIP_SECONDS, CLIPS, EVENTS] = [3, 300, 24];
const NAMES = wordsIn(
  'Walter Celia Okonkwo Lisbon Nakamura Hildy Ouagadougou Priya Gustavsson Bolivia Mirela Tennyson',
);
/** The square that moves, in pixels of a picture that is 360 wide. */
const [SQUARE, TRAVEL] = [32, 120];

export interface Planted {
  readonly file: string;
  readonly events: readonly Labelled[];
  /** As the corpus aligns them. */
  readonly sentences: readonly (readonly Labelled[])[];
}

function rowsOf(file: string): string[][] {
  const lines = readFileSync(join(CORPUS, file), 'utf8').trim().split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(','));
}

async function soundOf(file: string, seconds: number): Promise<Float32Array> {
  const wanted = { stream: 0, channel: null, span: span(0, fromSeconds(seconds)), sampleRate: SAMPLE_RATE };
  return readExcerpt(await probeMedia(join(CORPUS, file)), wanted);
}

const sampleAt = (time: number): number => Math.round(toSeconds(time) * SAMPLE_RATE);
const levelOf = (samples: Float32Array): number =>
  Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);

/**
 * A quarter of an hour of one person reading a sentence every three seconds, subtitled with the words that he says.
 * In it are planted sounds as loud as his speech or up to twice that, a square that crosses a corner, and names in
 * place of a word of the subtitles.
 */
export async function planted(seed: number): Promise<Planted> {
  const folder = await kept(`summary/planted-${seed}`, (into) => plant(into, seeded(seed)));
  return { ...JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8')), file: join(folder, 'talk.mp4') };
}

async function plant(folder: string, random: Random): Promise<void> {
  const clips = shuffled(
    Map.groupBy(rowsOf('lips/words.csv'), ([file]) => file),
    random,
  ).slice(0, CLIPS);
  const sentences = clips.map(([, rows], clip) => {
    const timeOf = (text: string): number => fromSeconds(clip * CLIP_SECONDS + Number(text));
    return rows.map(([, begin, end, label]) => ({ ...span(timeOf(begin), timeOf(end)), label }));
  });
  const samples = new Float32Array(CLIPS * CLIP_SECONDS * SAMPLE_RATE);
  for (const [clip, [file]] of clips.entries()) {
    samples.set(await soundOf(`lips/${file}`, CLIP_SECONDS), clip * CLIP_SECONDS * SAMPLE_RATE);
  }

  const events: Labelled[] = [];
  const hosts = shuffled(clips.keys(), random).slice(0, EVENTS);
  for (const [n, clip] of hosts.entries()) {
    const [label, sentence] = [KINDS[n % KINDS.length], sentences[clip]];
    const begin = fromSeconds(clip * CLIP_SECONDS + between(0, 2, random));
    const event = span(begin, begin + fromSeconds(between(0.5, 1, random)));
    if (label === 'name') {
      const word = anyOf(sentence, random);
      word.label = anyOf(NAMES, random);
      events.push({ ...word, label });
    } else events.push({ ...event, label });
    if (label === 'sound') {
      const speech = samples.subarray(sampleAt(sentence[0].begin), sampleAt(sentence.at(-1)!.end));
      await addSound(
        samples.subarray(sampleAt(event.begin), sampleAt(event.end)),
        levelOf(speech) * between(1, 2, random),
        random,
      );
    }
  }

  writeFileSync(join(folder, 'talk.srt'), subtitlesOf(sentences, random));
  writeFileSync(join(folder, 'truth.json'), JSON.stringify({ events, sentences }));
  const list = clips.map(([file]) => `file '${join(CORPUS, 'lips', file)}'\nduration ${CLIP_SECONDS}\n`);
  writeFileSync(join(folder, 'clips.txt'), list.join(''));
  const graph = movementGraph(events.filter(({ label }) => label === 'movement'));
  const sound = wordsIn(`-f f32le -ar ${SAMPLE_RATE} -i -`);
  const output = wordsIn('-map 1:a -c:v libx264 -preset ultrafast -crf 26 -g 50 -aac_coder fast');
  const clipList = [...wordsIn('-f concat -safe 0 -i'), join(folder, 'clips.txt')];
  ffmpeg(
    [...clipList, ...sound, '-filter_complex', graph, ...output, join(folder, 'talk.mp4')],
    Buffer.from(samples.buffer),
  );
}

/** Mixes in the loudest stretch of some everyday sound. */
async function addSound(stretch: Float32Array, level: number, random: Random): Promise<void> {
  const whole = await soundOf(`sounds/${anyOf(rowsOf('sounds/events.csv'), random)[0]}`, 5);
  const starts = Array.from({ length: 40 }, (_, n) => (n * SAMPLE_RATE) / 10);
  const parts = starts.map((start) => whole.subarray(start, start + stretch.length));
  const loudest = parts.reduce((best, part) => (levelOf(part) > levelOf(best) ? part : best));
  const gain = level / levelOf(loudest);
  loudest.forEach((sample, n) => (stretch[n] += gain * sample));
}

/** As in real subtitles, a cue comes a little early and stays a little late. */
function subtitlesOf(sentences: Planted['sentences'], random: Random): string {
  const segments = sentences.map((words) => {
    const text = `${words.map(({ label }) => label).join(' ')}.`;
    const [early, late] = [between(0, 0.3, random), between(0, 0.5, random)].map(fromSeconds);
    const shown = span(Math.max(0, words[0].begin - early), words.at(-1)!.end + late);
    return { ...shown, label: text[0].toUpperCase() + text.slice(1) };
  });
  return srt.write([{ id: '', tracks: [{ name: '', segments }] }]).text;
}

function movementGraph(movements: readonly Span[]): string {
  const times = movements.map(({ begin, end }) => [toSeconds(begin), toSeconds(end)]);
  const during = times.map(([begin, end]) => `between(t,${begin},${end})`);
  const x = times.map(([begin, end], n) => `${during[n]}*${TRAVEL}*(t-${begin})/${end - begin}`).join('+');
  const overlay = `overlay=x='${x}':y=20:enable='${during.join('+')}':shortest=1`;
  return `[0:v]fps=25[talk];color=0xB08050:${SQUARE}x${SQUARE}:25[square];[talk][square]${overlay}`;
}
