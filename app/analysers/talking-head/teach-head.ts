import { makeFolds } from '../../learning/folds.ts';
import { seeded, type Random } from '../../learning/random.ts';
import type { Rows } from '../../signal/rows.ts';
import type { MotionReport } from '../../teaching/report.ts';
import type { Source, Taught, Teaching } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { pronounce, readPronunciations } from '../words/pronunciations.ts';
import { gatherAlbum } from './album.ts';
import { fidelityOf } from './fidelity.ts';
import { minimiseGenerationError } from './generation-error.ts';
import type { HeadModel } from './model.ts';
import { fitLikeliestMotion, trajectoryOf, type Motion, type Performance } from './motion.ts';
import { centreAll, fitSenses, performanceOf, planStudy, requireWords, watchAll, type Senses } from './study.ts';

const FOLDS = 3;
/** The shares of the time that have gone when the recordings are watched, and when the motion is tested. */
const [WATCHED, TESTED] = [0.6, 0.8];

/** A model, and the steps on the way to it. */
export interface TaughtHead extends Taught<HeadModel> {
  readonly senses: Senses;
  readonly likeliest: Motion;
}

export async function teachHead(sources: readonly Source[], teaching: Teaching): Promise<TaughtHead> {
  const random = seeded(teaching.seed);
  const between =
    (from: number, to: number): Progress =>
    (share) =>
      teaching.progress(from + (to - from) * share);
  const planned = planStudy(sources);
  requireWords(planned, 'timed words');
  const spoken = planned.flatMap(({ sentence }) => sentence.words.map(({ label }) => label));
  const lexicon = await pronounce(spoken, readPronunciations(teaching.pronunciations ?? ''));

  const { studied, usual } = centreAll(await watchAll(planned, between(0, WATCHED)));
  const senses = fitSenses(studied, lexicon);
  const performances = studied.map((each) => performanceOf(each, senses));
  const groups = studied.map(
    ({ source, sentence }) => source.examples.find(({ end }) => end > sentence.words[0].begin)!.group,
  );
  const report = crossValidate(performances, groups, random, between(WATCHED, TESTED));
  const likeliest = fitLikeliestMotion(performances);
  const motion = minimiseGenerationError(likeliest, performances, random);
  const album = await gatherAlbum(studied, senses, teaching.packImage!, between(TESTED, 1));
  const parameters = { lexicon: [...lexicon], usual, components: senses.components, motion, album };
  return { parameters, report, senses, likeliest };
}

function crossValidate(
  performances: readonly Performance[],
  groups: readonly string[],
  random: Random,
  progress: Progress,
): MotionReport {
  const isOneGroup = new Set(groups).size === 1;
  const folds = makeFolds(
    groups.map((group, place) => ({ group: isOneGroup ? `${place}` : group })),
    FOLDS,
    random,
  );
  const [real, byLikelihood, byError]: Rows[][] = [[], [], []];
  folds.forEach(({ train, test }, fold) => {
    progress(fold / folds.length);
    const taught = train.map((place) => performances[place]);
    const likeliest = fitLikeliestMotion(taught);
    const refined = minimiseGenerationError(likeliest, taught, random);
    for (const { beats, trajectory } of test.map((place) => performances[place])) {
      real.push(trajectory);
      byLikelihood.push(trajectoryOf(likeliest, beats));
      byError.push(trajectoryOf(refined, beats));
    }
  });
  const [likeliest, refined] = [byLikelihood, byError].map((generated) => fidelityOf(generated, real));
  return { kind: 'motion', folds: folds.length, sentences: performances.length, likeliest, refined };
}
