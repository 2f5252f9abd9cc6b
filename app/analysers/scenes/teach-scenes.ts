import { formatTime } from '../../annotation/timecode.ts';
import { Failure } from '../../failure.ts';
import { fitSharpness } from '../../learning/calibration.ts';
import { makeFolds } from '../../learning/folds.ts';
import { seeded } from '../../learning/random.ts';
import { requireExamples, tooFew } from '../../teaching/enough.ts';
import { reportOn } from '../../teaching/report.ts';
import type { Source, Taught, Teaching } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { fitDetectors, FULL_RECIPE, lessonAmong, lessonOf, scoresOf } from './classifier.ts';
import { chooseSamples, unitOf } from './examples.ts';
import { MOST_LABELS, type SceneModel } from './model.ts';
import { learnVocabularies, meanDescription, watchSpans } from './study.ts';
import { describer } from './vocabulary.ts';

/** With one held out, two are left to show how a label varies. */
const FEWEST_EXAMPLES = 3;
const LEAST_BACKGROUND_SECONDS = 10;
const FOLDS = 5;
/** The share of the time that has usually passed when each stage begins. */
const STAGES = { watching: 0, describing: 0.55, testing: 0.85, done: 1 };

export async function teachScenes(
  sources: readonly Source[],
  { seed, progress }: Teaching,
): Promise<Taught<SceneModel>> {
  const labels = requireExamples(sources, FEWEST_EXAMPLES, LEAST_BACKGROUND_SECONDS);
  if (labels.length > MOST_LABELS) {
    throw new Failure(`Scenes can be taught up to ${MOST_LABELS} labels, and these examples have ${labels.length}.`);
  }
  const between =
    (from: number, to: number): Progress =>
    (share) =>
      progress(from + share * (to - from));
  const random = seeded(seed);
  const unit = unitOf(sources);
  const chosen = chooseSamples(sources, unit, random);
  if (chosen.every(({ group }) => group === chosen[0].group)) throw tooFew(2, 'examples that lie apart', 1);

  const watched = await watchSpans(chosen, between(STAGES.watching, STAGES.describing));
  const unseen = chosen.find(({ label }, index) => label !== null && watched[index].length === 0);
  if (unseen) {
    throw new Failure(
      `${unseen.source.name} has no picture at ${formatTime(unseen.begin)}, where an example of “${unseen.label}” begins.`,
    );
  }
  const samples = chosen.filter((_, index) => watched[index].length > 0);
  const glimpses = watched.filter(({ length }) => length > 0);

  const vocabularies = learnVocabularies(glimpses.flat(), random);
  const describe = describer(vocabularies);
  const descriptions = glimpses.map((each, index) => {
    between(STAGES.describing, STAGES.testing)(index / glimpses.length);
    return meanDescription(each.map(describe));
  });
  const classes = samples.map(({ label }) => (label === null ? labels.length : labels.indexOf(label)));
  const lesson = lessonOf(descriptions, classes, Math.max(...classes) + 1);

  const folds = makeFolds(samples, FOLDS, random);
  const heldOut: Float32Array[] = [];
  folds.forEach(({ train, test }, index) => {
    between(STAGES.testing, STAGES.done)(index / (folds.length + 1));
    const detectors = fitDetectors(lessonAmong(lesson, train), FULL_RECIPE);
    for (const sample of test) heldOut[sample] = scoresOf(detectors, descriptions[sample]);
  });
  const trials = heldOut.map((scores, sample) => ({
    truth: samples[sample].label,
    given: labels[scores.indexOf(Math.max(...scores))] ?? null,
  }));

  const detectors = fitDetectors(lesson, FULL_RECIPE);
  progress(STAGES.done);
  return {
    parameters: { labels, vocabularies, detectors, sharpness: fitSharpness(heldOut, classes), unit },
    report: reportOn(labels, trials, folds.length),
  };
}
