import { fitGaussian } from '../../../learning/gaussian.ts';
import type { Progress } from '../../inputs.ts';
import type { Engine, Turn } from '../engine.ts';
import { framesIn, splitEvenly, type Run } from '../runs.ts';
import { readCepstra, type Cepstra } from './cepstra.ts';
import { cutAtChanges } from './changes.ts';
import { gather, join, SAME_VOICE_DISTANCE, settleSpeakers, type Cluster } from './cluster.ts';
import { resegment, type Attribution } from './resegment.ts';
import { findSpeech } from './speech.ts';
import { adapt, fitBackground, supervector } from './voice-model.ts';

/** The share of the work that reading the sound takes. */
const LISTENING = 0.6;
/** Frames of speech that are worked on at a time, so that time and memory grow no faster than the recording. */
const BATCH = 30_000;
/** Rounds of clustering and resegmentation. Each gives the next purer models. */
const ROUNDS = 2;

export const classicEngine: Engine = {
  name: 'classic',
  models: [],
  settings: { sameVoiceDistance: SAME_VOICE_DISTANCE },
  async findTurns({ reader, speakers, expectedFrames, progress }) {
    const cepstra = await readCepstra(reader, (frame) => progress(LISTENING * Math.min(1, frame / expectedFrames)));
    return diarize(cepstra, speakers, (share) => progress(LISTENING + (1 - LISTENING) * share));
  },
};

function diarize(cepstra: Cepstra, speakers: number | undefined, progress: Progress): Turn[] {
  const speech = findSpeech(cepstra);
  if (speech.length === 0) return [];
  const background = fitBackground(speech, cepstra);
  const describe = (run: Run): Cluster => {
    const rows = cepstra.rows([run]);
    return { gaussian: fitGaussian(rows), model: adapt(background, rows) };
  };
  const batches = inBatches(speech);
  let clusters = batches.flatMap((batch) =>
    gather(batch.flatMap((run) => cutAtChanges(run, cepstra)).map(describe), speakers),
  );
  let turns: Attribution[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    progress((round + 1) / (ROUNDS + 1));
    if (round > 0) clusters = clustersOf(turns, describe);
    const voices = settleSpeakers(clusters, speakers);
    turns = batches.flatMap((batch) => resegment(batch, cepstra.rows(batch), background, voices));
  }
  return turns.map((turn) => ({ ...turn, embedding: supervector(adapt(background, cepstra.rows([turn]))) }));
}

function inBatches(speech: readonly Run[]): Run[][] {
  const batches: Run[][] = [];
  let room = 0;
  for (const run of speech.flatMap((each) => splitEvenly(each, BATCH))) {
    if (room < framesIn(run)) {
      batches.push([]);
      room = BATCH;
    }
    batches.at(-1)!.push(run);
    room -= framesIn(run);
  }
  return batches;
}

function clustersOf(turns: readonly Attribution[], describe: (run: Run) => Cluster): Cluster[] {
  const clusters = new Map<number, Cluster>();
  for (const turn of turns) {
    const known = clusters.get(turn.speaker);
    clusters.set(turn.speaker, known ? join(known, describe(turn)) : describe(turn));
  }
  return [...clusters.values()];
}
