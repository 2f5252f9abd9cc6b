import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import { fromSeconds, span, support, type Span } from '#app/annotation/time.ts';
import { between, seeded, shuffled } from '#app/learning/random.ts';
import { dot, addScaled } from '#app/learning/vectors.ts';
import type { Example, Source, Stretch } from '#app/teaching/subject.ts';
import { kept } from '../kept.ts';
import { CORPUS } from '../voices/material.ts';
import { samplesOf } from '../voices/wav.ts';

export const FOLDS = [1, 2, 3, 4];
/** Decibels by which a sound, while it lasts, is louder than the speech's average. */
const OVER_SPEECH = 5;
/** Decibels from full scale. Each mix draws one level, to which all its files of speech are brought. */
const SPEECH_LEVELS = [-38, -22] as const;
/** Seconds of speech alone before each sound. */
const GAP = [2, 6] as const;
/** A clip sounds in the 50 ms blocks within 30 dB of its loudest, and in gaps of up to a second between them. */
const BLOCK = SAMPLE_RATE / 20;
const SOUNDING_RANGE = 1e-3;
const LONGEST_GAP = fromSeconds(1);

export interface Clip {
  readonly file: string;
  readonly label: string;
  readonly fold: number;
  /** The recording that it was cut from. */
  readonly group: string;
  readonly samples: Float32Array;
}

export interface Mix extends Source {
  readonly samples: Float32Array;
}

function table(path: string): Record<string, string>[] {
  return parse(readFileSync(join(CORPUS, path)), { columns: true });
}

async function decoded(folder: string, name: string): Promise<Float32Array> {
  const path = join(await kept(`samples-${folder}`, () => undefined), `${name}.f32`);
  if (!existsSync(path)) writeFileSync(path, await samplesOf(join(CORPUS, folder, name)));
  return new Float32Array(new Uint8Array(readFileSync(path)).buffer);
}

export function clips(): Promise<Clip[]> {
  return Array.fromAsync(table('sounds/events.csv'), async ({ media, label, fold }) => ({
    file: join(CORPUS, 'sounds', media),
    label,
    fold: Number(fold),
    group: media.split('-')[1],
    samples: await decoded('sounds', media),
  }));
}

/** The sentences of two actors, who speak in no other fold. */
export function actedSpeech(fold: number): Promise<Float32Array[]> {
  const bySpeaker = [...Map.groupBy(table('affect/ratings.csv'), ({ speaker }) => speaker).values()];
  const own = bySpeaker.slice(2 * fold - 2, 2 * fold).flat();
  return Array.fromAsync(own, ({ media }) => decoded('affect', media));
}

/** Three excerpts of meetings, with their pauses, overlaps and noises. */
export function meetingSpeech(fold: number): Promise<Float32Array[]> {
  const names = readFileSync(join(CORPUS, 'meetings/reference.uem'), 'utf8').trim().split('\n');
  return Array.fromAsync(names.slice(3 * fold - 3, 3 * fold), (line) =>
    decoded('meetings', `${line.split(' ')[0]}.flac`),
  );
}

function sourceOf(
  name: string,
  samples: Float32Array,
  examples: readonly Example[],
  background: readonly Stretch[],
): Source {
  const duration = fromSeconds(samples.length / SAMPLE_RATE);
  async function* chunks(): AsyncGenerator<Float32Array> {
    yield samples;
  }
  const picture = (): never => {
    throw new Error(`${name} has no picture.`);
  };
  return {
    name,
    duration,
    examples,
    background,
    ratings: [],
    traces: [],
    sound: () => ({ duration, samples: chunks }),
    picture,
  };
}

/** The whole clip as an example, with no background. */
export function wholeClip({ file, label, group, samples }: Clip): Source {
  return sourceOf(file, samples, [{ ...spanOf(0, samples.length), label, group }], []);
}

/** The clips, in a random order, over unbroken speech. All of it is labelled. */
export function mixedIntoSpeech(sounds: readonly Clip[], speech: readonly Float32Array[], seed: number): Mix {
  const random = seeded(seed);
  const level = 10 ** (between(...SPEECH_LEVELS, random) / 20);
  let length = 0;
  const placed = shuffled(sounds, random).map((clip) => {
    const start = length + Math.round(between(...GAP, random) * SAMPLE_RATE);
    const blocks = soundingBlocks(clip.samples);
    length = start + blocks.at(-1)!.to;
    return { clip, start, blocks };
  });
  const samples = new Float32Array(length + GAP[0] * SAMPLE_RATE);
  for (let at = 0; at < samples.length;) {
    for (const file of shuffled(speech, random)) {
      addScaled(samples.subarray(at, at + file.length), file, level / Math.sqrt(dot(file, file) / file.length));
      at += file.length;
    }
  }
  const examples = placed.flatMap(({ clip, start, blocks }) => {
    const parts = blocks.map(({ from, to }) => clip.samples.subarray(from, to));
    const power =
      parts.reduce((sum, part) => sum + dot(part, part), 0) / parts.reduce((sum, part) => sum + part.length, 0);
    addScaled(
      samples.subarray(start, start + blocks.at(-1)!.to),
      clip.samples,
      (level * 10 ** (OVER_SPEECH / 20)) / Math.sqrt(power),
    );
    return blocks.map(({ from, to }) => ({
      ...spanOf(start + from, start + to),
      label: clip.label,
      group: clip.group,
    }));
  });
  const background = examples.map(({ begin, group }, at) => ({ ...span(examples[at - 1]?.end ?? 0, begin), group }));
  return { ...sourceOf(`mix ${seed}`, samples, examples, background), samples };
}

function spanOf(from: number, to: number): Span {
  return span(fromSeconds(from / SAMPLE_RATE), fromSeconds(to / SAMPLE_RATE));
}

/** In samples. */
function soundingBlocks(samples: Float32Array): { from: number; to: number }[] {
  const energies = Array.from({ length: Math.floor(samples.length / BLOCK) }, (_, block) => {
    const part = samples.subarray(block * BLOCK, (block + 1) * BLOCK);
    return dot(part, part);
  });
  const least = SOUNDING_RANGE * Math.max(...energies);
  const loud = [...energies.keys()].filter((block) => energies[block] >= least);
  const toSample = (time: number): number => Math.round((time * SAMPLE_RATE) / fromSeconds(1));
  return support(
    loud.map((block) => spanOf(block * BLOCK, (block + 1) * BLOCK)),
    LONGEST_GAP,
  ).map(({ begin, end }) => ({ from: toSample(begin), to: toSample(end) }));
}
