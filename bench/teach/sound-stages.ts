import { decodeEvents, runsOf, type Run } from '#app/analysers/sounds/decoder.ts';
import { findEvents, votesOn } from '#app/analysers/sounds/find.ts';
import { blocksOf } from '#app/analysers/sounds/hearing/blocks.ts';
import { BANDS, energiesOf, type Energies } from '#app/analysers/sounds/hearing/energies.ts';
import { hear } from '#app/analysers/sounds/hearing/hear.ts';
import { blockMeans } from '#app/analysers/sounds/hearing/pooling.ts';
import { FRAMES_PER_STEP, spanOf, stepsOf } from '#app/analysers/sounds/hearing/steps.ts';
import { UNKNOWN } from '#app/analysers/sounds/lessons/excerpts.ts';
import { prepareLessons } from '#app/analysers/sounds/lessons/lessons.ts';
import type { SoundModel } from '#app/analysers/sounds/model.ts';
import { selected } from '#app/analysers/sounds/selection.ts';
import { learn } from '#app/analysers/sounds/teach.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { emissions, fitLabelledHmm, type Hmm } from '#app/learning/hmm.ts';
import { ergodicChain } from '#app/learning/markov-chain.ts';
import { seeded } from '#app/learning/random.ts';
import { likeliestPath } from '#app/learning/trellis.ts';
import { deltas } from '#app/signal/deltas.ts';
import { mfcc } from '#app/signal/mfcc.ts';
import { rowCount, sideBySide, sliceRows, type Rows } from '#app/signal/rows.ts';
import { sampleSpeech } from '#main/teaching/sample-speech.ts';
import type { Mix } from './sound-material.ts';

/** Gaussians in a state, and what a step's log likelihood counts for. Each weight is the best of five on the first fold. */
const PLAIN = { components: 8, weight: 0.4 };
const BOOSTED = { components: 4, weight: 0.04 };
const TANDEM = { components: 1, weight: 0.1 };
const CEPSTRA = 12;
/** Added to posteriors before their log is modelled, since the order of the unlikely ones is noise. */
const POSTERIOR_FLOOR = 0.02;

/** What each stage of the method finds in `test`, by its name, and the finished model. */
export async function findByStages(
  train: readonly Mix[],
  test: Mix,
): Promise<{ stages: Map<string, Labelled[]>; model: SoundModel }> {
  const random = seeded(1);
  const lessons = await prepareLessons(train, await sampleSpeech(), random, () => undefined);
  const { labels, takes } = lessons;
  const { parameters: model, votes: heldOut } = learn(lessons, random, () => undefined);
  const kinds = labels.length + 1;
  const named = (runs: readonly Run[]): Labelled[] =>
    runs.filter(({ kind }) => kind < labels.length).map((run) => ({ ...spanOf(run), label: labels[run.kind] }));
  const decoded = ({ chain, mixtures }: Hmm, rows: Rows, weight: number, rowsEach = 1): Labelled[] =>
    named(runsOf(likeliestPath(chain, blockMeans(emissions(mixtures, rows, weight), rowsEach, 1)).path));
  const fitToTakes = (observed: readonly Rows[], components: number): Hmm => {
    const known = takes.flatMap(({ truth }, take) =>
      runsOf(truth.map((kind) => Number(kind !== UNKNOWN)))
        .filter(({ kind }) => kind)
        .map(({ from, to }) => ({ rows: sliceRows(observed[take], from, to), path: truth.subarray(from, to) })),
    );
    return fitLabelledHmm(
      known.map(({ rows }) => rows),
      known.map(({ path }) => path),
      { chain: ergodicChain(kinds), components },
    );
  };

  const energies = energiesOf(test.samples);
  const heard = hear(energies);
  const votes = votesOn(model, heard);
  const plain = fitPlainHmm(train, labels);
  const boosted = fitToTakes(
    takes.map((take) => selected(model.selection, take.heard)),
    BOOSTED.components,
  );
  const tandem = fitToTakes(heldOut.map(floored), TANDEM.components);
  const stages = new Map([
    ['MFCC and plain HMM', decoded(plain, cepstraOf(energies), PLAIN.weight, FRAMES_PER_STEP)],
    ['boosted features and remixes', decoded(boosted, selected(model.selection, heard), BOOSTED.weight)],
    ['tandem network', decoded(tandem, floored(votes), TANDEM.weight)],
    ['posteriors as emissions', named(decodeEvents(model.switchCosts, votes))],
    ['rescored', await findEvents(model, blocksOf(test.sound()))],
  ]);
  return { stages, model };
}

function fitPlainHmm(train: readonly Mix[], labels: readonly string[]): Hmm {
  const sequences = train.map(({ samples }) => cepstraOf(energiesOf(samples)));
  const paths = train.map(({ examples }, at) => {
    const path = new Int32Array(rowCount(sequences[at])).fill(labels.length);
    for (const example of examples) {
      const { from, to } = stepsOf(example);
      path.fill(labels.indexOf(example.label), from * FRAMES_PER_STEP, to * FRAMES_PER_STEP);
    }
    return path;
  });
  return fitLabelledHmm(sequences, paths, { chain: ergodicChain(labels.length + 1), components: PLAIN.components });
}

/** MFCCs and level, with their slopes, every 10 ms. */
function cepstraOf({ data }: Energies): Rows {
  const logs = { data: data.map(Math.log), width: BANDS };
  const still = sideBySide([blockMeans(logs, 1, BANDS), mfcc(logs, CEPSTRA)]);
  return sideBySide([still, deltas(still)]);
}

function floored({ data, width }: Rows): Rows {
  return { data: data.map((log) => Math.log(Math.exp(log) + POSTERIOR_FLOOR)), width };
}
