import { between, type Random } from '../../../learning/random.ts';
import type { Stretch } from '../../../teaching/subject.ts';
import type { Progress } from '../../inputs.ts';
import { audibleSteps, framesIn, fromDecibels, stepPowers, type Energies } from '../hearing/energies.ts';
import { hear, type Heard } from '../hearing/hear.ts';
import { FRAMES_PER_STEP, STEPS_PER_SECOND, type Steps } from '../hearing/steps.ts';
import { CONTEXT, UNKNOWN, type Excerpt } from './excerpts.ts';
import { amplified, coloured, meanSquare, mixInto, normalised, shifted, stretchOf, type Studio } from './studio.ts';

/** Each example is remixed so as to give about this many in all, within these bounds. */
const REMIXES = { all: 150, least: 2, most: 8 };
/** Decibels: a remix over its background, or over a second if it has its own; its change of gain, and its change of colour. */
const OVER_BACKGROUND = [0, 15] as const;
const OVER_SECOND_BACKGROUND = [5, 25] as const;
const GAIN = [-18, 6] as const;
const COLOUR = 3;
/** The most bands by which a remix is higher or lower. */
const MOST_SHIFT = 1;
/** Decibels from full scale of made-up talk, and of an empty room. */
const TALK_LEVEL = [-50, -15] as const;
const HUM_LEVEL = [-90, -50] as const;
/** The chance that a remix is over marked background, where there is some, and that a made-up room is empty. */
const [OVER_MARKED, EMPTY_ROOM] = [0.75, 0.2];
/** Decibels by which an empty room lies lower under an example than talk does. */
const HUM_UNDER = 20;
/** Made-up backgrounds in each fold, and the steps in each. */
const [MADE_UP_EACH, MADE_UP_STEPS] = [16, 4 * STEPS_PER_SECOND];
/** A silence of more steps parts a sound in two. */
const LONGEST_GAP = STEPS_PER_SECOND;

/** Something to learn from. `from` and `to` hold the sound of its `kind`. */
export interface Take extends Steps {
  readonly heard: Heard;
  readonly truth: Int32Array;
  readonly kind: number;
  readonly fold: number;
  /** What it is a piece of, if it is just as it was recorded. */
  readonly original?: Stretch;
}

/** Each excerpt as it is, and again over other backgrounds, and made-up background. No fold hears another's sound. */
export function makeTakes(
  folds: readonly (readonly Excerpt[])[],
  background: number,
  studio: Studio,
  random: Random,
  progress: Progress,
): Take[] {
  const excerpts = folds.flat();
  const examples = excerpts.filter(({ kind }) => kind !== background);
  const remixes = Math.max(REMIXES.least, Math.min(REMIXES.most, Math.round(REMIXES.all / examples.length)));
  const takes: Take[] = [];
  let done = 0;
  folds.forEach((own, fold) => {
    const marked = own.filter(({ kind }) => kind === background).map((excerpt) => framesIn(excerpt.energies, excerpt));
    const bedOf = (steps: number): Energies => {
      if (marked.length > 0 && random() < OVER_MARKED) return normalised(stretchOf(marked, steps, random));
      return random() < EMPTY_ROOM ? amplified(studio.hum(steps), fromDecibels(-HUM_UNDER)) : studio.talk(steps);
    };
    for (const excerpt of own) {
      takes.push({ ...asRecorded(excerpt, background), fold });
      const isInPlace = excerpt.truth.includes(background);
      for (let turn = 0; turn < (excerpt.kind === background ? 1 : remixes); turn++) {
        const take = isInPlace ? overdubbed(excerpt, bedOf, random) : remixed(excerpt, bedOf, background, random);
        takes.push({ ...take, fold });
      }
      progress(++done / excerpts.length);
    }
    for (let turn = 0; turn < MADE_UP_EACH; turn++) takes.push({ ...madeUp(studio, turn, background, random), fold });
  });
  return takes;
}

function asRecorded(excerpt: Excerpt, background: number): Omit<Take, 'fold'> {
  const { kind, from, to } = excerpt;
  const heard = hear(excerpt.energies);
  const truth = excerpt.truth.slice();
  if (kind !== background) {
    // The silence that pads a clip says nothing of its label.
    soundingSteps(heard.powers.subarray(from, to)).forEach((sounds, step) => sounds || (truth[from + step] = UNKNOWN));
  }
  return { heard, truth, kind, from, to, original: excerpt.stretch };
}

/** For a clip that is all example. It is set within a background. */
function remixed(
  excerpt: Excerpt,
  bedOf: (steps: number) => Energies,
  background: number,
  random: Random,
): Omit<Take, 'fold'> {
  const whole = framesIn(excerpt.energies, excerpt);
  const sounding = soundingSteps(stepPowers(whole));
  const trimmed = { from: sounding.indexOf(true), to: sounding.lastIndexOf(true) + 1 };
  const sound = varied(framesIn(whole, trimmed), random);
  const [from, to] = [CONTEXT, CONTEXT + trimmed.to - trimmed.from];
  const mix = amplified(bedOf(to + CONTEXT), meanSquare(sound) / fromDecibels(between(...OVER_BACKGROUND, random)));
  mixInto(mix, sound, 1, from * FRAMES_PER_STEP);
  const truth = Int32Array.from({ length: to + CONTEXT }, (_, step) =>
    sounding[step - from + trimmed.from] ? excerpt.kind : background,
  );
  return { heard: hear(mix), truth, kind: excerpt.kind, from, to };
}

/**
 * For an excerpt that has its own background. The new one goes over all of it, since two backgrounds at once would
 * otherwise be heard only in examples, and be learnt as their mark.
 */
function overdubbed(excerpt: Excerpt, bedOf: (steps: number) => Energies, random: Random): Omit<Take, 'fold'> {
  const { kind, from, to, truth } = excerpt;
  const sound = varied(excerpt.energies, random);
  const under = meanSquare(framesIn(sound, excerpt)) / fromDecibels(between(...OVER_SECOND_BACKGROUND, random));
  mixInto(sound, bedOf(truth.length), under);
  return { heard: hear(sound), truth, kind, from, to };
}

/** At another pitch, colour and gain. */
function varied(sound: Energies, random: Random): Energies {
  const shift = Math.round(between(-MOST_SHIFT - 0.5, MOST_SHIFT + 0.5, random));
  return amplified(coloured(shifted(sound, shift), COLOUR, random), fromDecibels(between(...GAIN, random)));
}

/** The first of a fold is digital silence, and the second an empty room. */
function madeUp(studio: Studio, turn: number, background: number, random: Random): Omit<Take, 'fold'> {
  const steps = turn === 0 ? CONTEXT : MADE_UP_STEPS;
  const sound =
    turn < 2
      ? amplified(studio.hum(steps), turn * fromDecibels(between(...HUM_LEVEL, random)))
      : amplified(studio.talk(steps), fromDecibels(between(...TALK_LEVEL, random)));
  // A false alarm is often short, and the rescorer should know such.
  const to = Math.ceil(steps * random());
  return { heard: hear(sound), truth: new Int32Array(steps).fill(background), kind: background, from: 0, to };
}

/** Whether each step is audible, or in a short gap between two that are. */
function soundingSteps(powers: Float32Array): boolean[] {
  const sounding = Array.from(powers, () => false);
  let last = -Infinity;
  for (const step of audibleSteps(powers)) {
    sounding.fill(true, step - last > LONGEST_GAP + 1 ? step : last, step + 1);
    last = step;
  }
  return sounding;
}
