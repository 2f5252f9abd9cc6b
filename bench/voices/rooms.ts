import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { fromSeconds, span } from '#app/annotation/time.ts';
import { addScaled, unit } from '#app/learning/vectors.ts';
import { kept } from '../kept.ts';
import { CORPUS, type Case } from './material.ts';
import { samplesOf, writeWav } from './wav.ts';

const CLIPS = join(CORPUS, 'affect');
/** Reflections on the way from each seat to the microphone. */
const ECHOES = 150;
/** The shares of turns that are a word or two over someone else, and that begin before the last has ended. */
const [ASIDES, INTERRUPTIONS] = [0.25, 0.25];

type Draw = (low: number, high: number) => number;

/** A made-up meeting on one distant microphone, to tune on: neutral and sad sentences, with echoes, noise and overlap. */
export async function room(seed: number, people: number, seconds: number): Promise<Case> {
  const folder = await kept(`voices-room-${seed}-${people}-${seconds}s`, async (into) => {
    const draws = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 10_000 });
    const between: Draw = (low, high) => low + (draws.pop()! / 1e6) * (high - low);
    const { mix, truth } = await converse(seat(people, between), seconds, between);
    writeWav(join(into, 'room.wav'), mix);
    writeFileSync(join(into, 'truth.json'), JSON.stringify(truth));
  });
  return { wav: join(folder, 'room.wav'), truth: JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8')) };
}

interface Seat {
  readonly label: string;
  readonly clips: string[];
  readonly paths: readonly { delay: number; gain: number }[];
}

function seat(people: number, between: Draw): Seat[] {
  const calm = readdirSync(CLIPS).filter((name) => /^\d\d...[NT]/.test(name));
  const talkers = [...Map.groupBy(calm.toSorted(), (name) => name.slice(0, 2))];
  const decaySeconds = between(0.3, 0.7);
  return Array.from({ length: people }, () => {
    const [[label, clips]] = talkers.splice(between(0, talkers.length), 1);
    const [gain, echoGain] = [between(0.4, 1), between(0.2, 0.45)];
    const echoes = Array.from({ length: ECHOES }, () => {
      const late = between(0.005, 0.7);
      const delay = Math.round(late * decaySeconds * SAMPLE_RATE);
      return { delay, gain: gain * echoGain * between(-1.7, 1.7) * 1000 ** -late };
    });
    return { label, clips, paths: [{ delay: 0, gain }, ...echoes] };
  });
}

async function converse(
  seats: Seat[],
  seconds: number,
  between: Draw,
): Promise<{ mix: Float32Array; truth: Labelled[] }> {
  const mix = new Float32Array((seconds + 10) * SAMPLE_RATE);
  const hiss = fc.sample(fc.noBias(fc.nat(1000)), { seed: 1, numRuns: SAMPLE_RATE });
  const noise = between(0.001, 0.006);
  for (let at = 1; at < mix.length; at++) mix[at] = 0.8 * mix[at - 1] + noise * (hiss[at % hiss.length] / 1000 - 0.5);
  const truth: Labelled[] = [];
  const say = async ({ label, clips, paths }: Seat, begin: number, longest: number): Promise<number> => {
    const [clip] = clips.splice(between(0, clips.length / 2), 1);
    clips.push(clip);
    const speech = unit((await samplesOf(join(CLIPS, clip))).subarray(0, longest * SAMPLE_RATE));
    const [first, level] = [Math.round(begin * SAMPLE_RATE), 0.03 * Math.sqrt(speech.length)];
    for (const { delay, gain } of paths)
      addScaled(mix.subarray(first + delay).subarray(0, speech.length), speech, level * gain);
    const end = begin + speech.length / SAMPLE_RATE;
    truth.push({ ...span(fromSeconds(begin), fromSeconds(end)), label });
    return end;
  };
  const other = (than: number): number => (than + Math.floor(between(1, seats.length))) % seats.length;
  for (let now = 1, speaker = 0; now < seconds; speaker = between(0, 1) < 0.5 ? speaker : other(speaker)) {
    const end = await say(seats[speaker], now, 5);
    if (seats.length > 1 && between(0, 1) < ASIDES)
      await say(seats[other(speaker)], between(now, end - 1), between(0.6, 1));
    now = end + between(0.1, 1);
    if (seats.length > 1 && between(0, 1) < INTERRUPTIONS)
      now = (await say(seats[other(speaker)], end - between(0.5, 1.4), 5)) + 0.2;
  }
  return { mix: mix.slice(0, (Math.max(...truth.map(({ end }) => end)) / fromSeconds(1) + 0.5) * SAMPLE_RATE), truth };
}
