import { scenes } from '#app/analysers/scenes/scenes.ts';
import { overlap, totalLength } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import type { Source } from '#app/teaching/subject.ts';
import { above, reported, type Figure } from '../../figure.ts';
import { hasCorpus, programme, STUDIO, WILD } from '../../index/inputs.ts';
import { BASELINE, contest, SAME_FEATURES } from './contest.ts';
import { garments } from './garments.ts';
import { cameraMoves, shotTypes } from './shots.ts';
import { speed } from './speed.ts';

const GARMENTS = { taught: 500, tested: 2000 };

const SECTIONS: Readonly<Record<string, () => Promise<Figure[]>>> = {
  shots: async () => [...(await acrossCasts('shot types', (source) => source)), ...(await endToEnd())],
  moves: () => acrossCasts('camera moves', cameraMoves),
  garments: async () => {
    const [taught, tested] = [await garments('train', 0, GARMENTS.taught), await garments('t10k', 0, GARMENTS.tested)];
    return accuracies('Fashion-MNIST', [await contest(taught, tested)]);
  },
  speed,
};

export async function measure(names: readonly string[]): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
    if (!Object.hasOwn(SECTIONS, name)) {
      throw new Failure(`Scenes have no section “${name}”. They have ${Object.keys(SECTIONS).join(', ')}.`);
    }
    if (hasCorpus || name === 'garments') figures.push(...(await SECTIONS[name]()));
    else console.error(`Skipping the scenes' ${name}: the corpus is absent.`);
  }
  return figures;
}

/** A programme of each cast to learn from, and a longer one of the other cast to be tested on. They share nobody. */
async function crossings(): Promise<Source[][]> {
  const files = [
    [STUDIO, await programme('wild.mp4', 'wild', { seed: 962, seconds: 600, size: '640x360' })],
    [WILD, await programme('studio.mpg', 'studio', { seed: 961, seconds: 600, size: '352x288' })],
  ];
  return Promise.all(files.map((pair) => Promise.all(pair.map(shotTypes))));
}

async function acrossCasts(task: string, labelled: (source: Source) => Source): Promise<Figure[]> {
  const contests = await Array.fromAsync(await crossings(), ([taught, tested]) =>
    contest([labelled(taught)], [labelled(tested)]),
  );
  return accuracies(task, contests);
}

function accuracies(task: string, contests: readonly Map<string, boolean[]>[]): Figure[] {
  const marks = (name: string): boolean[] => contests.flatMap((results) => results.get(name)!);
  const accuracy = (name: string): number =>
    Math.round((1000 * marks(name).filter(Boolean).length) / marks(name).length) / 10;
  const figures = [...contests[0].keys()].map((name) =>
    name === BASELINE || name === SAME_FEATURES
      ? reported(`${task}: ${name}, %`, accuracy(name))
      : above(`${task}: ${name}, %`, accuracy(name), accuracy(BASELINE)),
  );
  return [reported(`${task}: examples tested`, marks(BASELINE).length), ...figures];
}

/** As a user has it: the shots of the unseen programme are not given. */
async function endToEnd(): Promise<Figure[]> {
  const sums = { right: 0, all: 0, proposals: 0, confidence: 0 };
  for (const [taught, tested] of await crossings()) {
    const { parameters } = await scenes.teach([taught], { seed: 1, progress: () => {} });
    const { segments } = await scenes.apply(parameters, tested, () => {});
    for (const proposal of segments) {
      for (const shot of tested.examples) if (shot.label === proposal.label) sums.right += overlap(shot, proposal);
      sums.confidence += proposal.confidence * totalLength([proposal]);
    }
    sums.all += totalLength(tested.examples);
    sums.proposals += segments.length;
  }
  return [
    reported('shot types, applied: time labelled rightly, %', (100 * sums.right) / sums.all),
    reported('shot types, applied: mean confidence, %', (100 * sums.confidence) / sums.all),
    reported('shot types, applied: proposals', sums.proposals),
  ];
}
