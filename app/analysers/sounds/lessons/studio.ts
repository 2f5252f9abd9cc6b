import { anyOf, between, normal, type Random } from '../../../learning/random.ts';
import { joinRows, rowCount, sliceRows } from '../../../signal/rows.ts';
import { SAMPLE_RATE } from '../../inputs.ts';
import { BANDS, energiesOf, fromDecibels, type Energies } from '../hearing/energies.ts';
import { FRAMES_PER_STEP } from '../hearing/steps.ts';

const [TALKERS, TALK_SECONDS] = [40, 4];
/** Octaves by which speech is slowed or hastened to make another voice, from a large man's to a shout or a child's. */
const VOICE_SHIFT = [-0.5, 0.6] as const;
/** Decibels: how much made-up talkers and noises differ in colour, and how far a room's noise lies below its talker. */
const [TALKER_COLOUR, NOISE_COLOUR] = [5, 7];
const ROOM_NOISE = [-55, -18] as const;
/** The share of a room's echo that is left a frame later, and the most that it adds to the direct sound. */
const ECHO_DECAY = [0.6, 0.85] as const;
const MOST_ECHO = 0.5;
/** The chance that a second talker is heard. */
const SECOND_TALKER = 0.2;
/** Cosines across the bands, of which a microphone's response is made. */
const COLOUR_WAVES = 5;

/** Makes up backgrounds, each with a mean square of one. */
export class Studio {
  readonly #talkers: readonly Energies[];
  readonly #noise: Energies;
  readonly #random: Random;

  /** `speech` is any few voices, with nothing else to be heard. */
  constructor(speech: Float32Array, random: Random) {
    this.#random = random;
    this.#talkers = Array.from({ length: TALKERS }, () => normalised(energiesOf(talkerFrom(speech, random))));
    const white = energiesOf(Float32Array.from({ length: TALK_SECONDS * SAMPLE_RATE }, () => random() - 0.5));
    // Rooms rumble more than they hiss.
    this.#noise = filtered(
      white,
      Float32Array.from({ length: BANDS }, (_, band) => fromDecibels((-30 * band) / BANDS)),
    );
  }

  /** A room with nobody in it. */
  hum(steps: number): Energies {
    return normalised(coloured(stretchOf([this.#noise], steps, this.#random), NOISE_COLOUR, this.#random));
  }

  /** A room in which people talk. */
  talk(steps: number): Energies {
    const random = this.#random;
    const voice = (): Energies => stretchOf(this.#talkers, steps, random);
    const talk = voice();
    if (random() < SECOND_TALKER) mixInto(talk, voice(), random());
    const room = normalised(coloured(echoed(talk, random), TALKER_COLOUR, random));
    mixInto(room, this.hum(steps), fromDecibels(between(...ROOM_NOISE, random)));
    return room;
  }
}

function talkerFrom(speech: Float32Array, random: Random): Float32Array {
  const speed = 2 ** between(...VOICE_SHIFT, random);
  const start = random() * speech.length;
  const samples = new Float32Array(TALK_SECONDS * SAMPLE_RATE);
  for (let at = 0; at < samples.length; at++) {
    const place = (start + at * speed) % (speech.length - 1);
    const before = Math.floor(place);
    samples[at] = speech[before] + (place - before) * (speech[before + 1] - speech[before]);
  }
  return samples;
}

/** A copy of so many steps of these sounds, taken in any order, from anywhere in the first. */
export function stretchOf(sounds: readonly Energies[], steps: number, random: Random): Energies {
  const parts: Energies[] = [];
  for (let wanted = steps * FRAMES_PER_STEP; wanted > 0; wanted -= rowCount(parts.at(-1)!)) {
    const sound = anyOf(sounds, random);
    const from = parts.length > 0 ? 0 : Math.floor(random() * rowCount(sound));
    parts.push(sliceRows(sound, from, from + wanted));
  }
  return joinRows(parts);
}

/** As through another microphone, whose response strays by about so many decibels. */
export function coloured(sound: Energies, decibels: number, random: Random): Energies {
  const waves = Array.from({ length: COLOUR_WAVES }, (_, order) => (decibels * normal(random)) / (order + 1) ** 0.7);
  const gains = Float32Array.from({ length: BANDS }, (_, band) =>
    fromDecibels(
      waves.reduce((sum, height, order) => sum + height * Math.cos((Math.PI * (order + 1) * band) / BANDS), 0),
    ),
  );
  return filtered(sound, gains);
}

/** Higher by some bands, or lower. */
export function shifted({ data: energies }: Energies, bands: number): Energies {
  const data = new Float32Array(energies.length);
  for (let start = 0; start < data.length; start += BANDS) {
    for (let band = 0; band < BANDS; band++)
      data[start + band] = energies[start + Math.max(0, Math.min(BANDS - 1, band - bands))];
  }
  return { data, width: BANDS };
}

/** Adds `gain` times a sound, from a frame on. */
export function mixInto({ data: total }: Energies, { data: sound }: Energies, gain: number, frame = 0): void {
  for (let at = 0, start = frame * BANDS; at < sound.length; at++) total[start + at] += gain * sound[at];
}

export function amplified({ data: energies }: Energies, gain: number): Energies {
  const data = new Float32Array(energies.length);
  for (let at = 0; at < data.length; at++) data[at] = gain * energies[at];
  return { data, width: BANDS };
}

export function meanSquare(sound: Energies): number {
  let sum = 0;
  for (let at = 0; at < sound.data.length; at++) sum += sound.data[at];
  return sum / rowCount(sound);
}

export function normalised(sound: Energies): Energies {
  return amplified(sound, 1 / meanSquare(sound));
}

function filtered({ data: energies }: Energies, gains: Float32Array): Energies {
  const data = new Float32Array(energies.length);
  for (let at = 0; at < data.length; at++) data[at] = energies[at] * gains[at % BANDS];
  return { data, width: BANDS };
}

function echoed({ data: energies }: Energies, random: Random): Energies {
  const decay = between(...ECHO_DECAY, random);
  const share = MOST_ECHO * random() ** 3 * (1 - decay);
  const echo = new Float32Array(BANDS);
  const data = new Float32Array(energies.length);
  for (let at = 0; at < data.length; at++) {
    data[at] = energies[at] + echo[at % BANDS];
    echo[at % BANDS] = decay * echo[at % BANDS] + share * energies[at];
  }
  return { data, width: BANDS };
}
