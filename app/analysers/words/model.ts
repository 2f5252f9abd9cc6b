import { z, type ZodType } from 'zod';
import type { Projection } from '../../learning/pca.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import { floats, mixtureShape, rowsShape } from '../../teaching/shapes.ts';
import { CEPSTRUM_WIDTH } from './hearing.ts';
import { LIP_CONTEXT, SOUND_CONTEXT } from './passage.ts';
import { PAUSE_STATE, type PhoneModels } from './phone-models.ts';
import { PHONES } from './pronunciations.ts';
import { WAVES } from './seeing.ts';
import { MIXTURE_WIDTH, type Stream } from './stream.ts';
import { firstStates, type Word } from './vocabulary.ts';

/** The search's memory grows as the square of the states. These allow for words of three syllables. */
export const [MOST_WORDS, MOST_STATES] = [150, 2000];
/** Bounds on the cost of applying a model, well above what teaching makes. */
const [MOST_COMPONENTS, MOST_ROWS] = [16, 1024];

export interface WordModel {
  /** Of the words, and the user's own, as `readPronunciations` takes them. */
  readonly pronunciations: string;
  readonly phones: PhoneModels;
  readonly words: readonly Word[];
  readonly grammar: Rows;
  /** As it was recorded, and as it is in babble. */
  readonly sound: Stream;
  readonly noisySound: Stream;
  readonly lips: (Stream & { readonly features: Projection }) | null;
}

const fewRows = rowsShape.refine((rows) => rowCount(rows) <= MOST_ROWS);
const projection = z.object({ mean: floats, axes: fewRows }).refine(({ mean, axes }) => mean.length === axes.width);
const mixtures = (width: number): ZodType<PhoneModels> =>
  z.array(mixtureShape.refine((each) => each.width === width && each.logPeaks.length <= MOST_COMPONENTS));
const stream = z.object({
  discriminants: projection,
  mixtures: mixtures(MIXTURE_WIDTH),
  network: z.object({ hidden: fewRows, output: fewRows }),
  priors: floats.refine((priors) => priors.every((prior) => prior > 0)),
});
const word = z
  .object({ label: z.string(), phones: z.array(z.enum(PHONES)).min(1), stays: floats })
  .refine(({ phones, stays }) => phones.length === stays.length && stays.every((stay) => stay > 0 && stay < 1));

function fits({ discriminants, network, ...own }: Stream, width: number, states: number): boolean {
  return (
    discriminants.axes.width === width &&
    rowCount(discriminants.axes) >= MIXTURE_WIDTH &&
    network.hidden.width === rowCount(discriminants.axes) + 1 &&
    rowCount(network.output) === rowCount(network.hidden) + 1 &&
    [network.output.width, own.mixtures.length, own.priors.length].every((count) => count === states)
  );
}

export const modelShape: ZodType<WordModel> = z
  .object({
    pronunciations: z.string(),
    phones: mixtures(3 * CEPSTRUM_WIDTH).refine(({ length }) => length === PAUSE_STATE + 1),
    words: z.array(word).min(1).max(MOST_WORDS),
    grammar: rowsShape.refine(({ data }) => data.every((chance) => chance >= 0)),
    sound: stream,
    noisySound: stream,
    lips: stream.extend({ features: projection }).nullable(),
  })
  .refine(({ words, grammar, sound, noisySound, lips }) => {
    const states = firstStates(words).at(-1)!;
    return (
      states <= MOST_STATES &&
      [grammar.width, rowCount(grammar)].every((count) => count === words.length + 1) &&
      [sound, noisySound].every((each) => fits(each, CEPSTRUM_WIDTH * SOUND_CONTEXT.length, states)) &&
      (!lips ||
        (lips.features.axes.width === WAVES && fits(lips, rowCount(lips.features.axes) * LIP_CONTEXT.length, states)))
    );
  });
