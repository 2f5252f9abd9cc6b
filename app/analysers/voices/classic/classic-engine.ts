import type { Mixture } from '../../../learning/mixture.ts';
import type { Engine, Turn } from '../engine.ts';
import type { Run } from '../runs.ts';
import { readCepstra, type Cepstra } from './cepstra.ts';
import { cutAtChanges } from './changes.ts';
import { clusterVoices, groupByBic, SAME_VOICE_LOSS } from './cluster.ts';
import { resegment } from './resegment.ts';
import { findSpeech } from './speech.ts';
import { adapt, fitBackground, poolVoices, supervector, type VoiceModel } from './voice-model.ts';

/** The share of the work that reading the sound takes. */
const LISTENING = 0.6;
const COMPONENTS = 4;
/** Rounds of clustering and resegmentation. Each gives the next purer models. */
const ROUNDS = 3;

export const classicEngine: Engine = {
  name: 'classic',
  models: [],
  settings: { sameVoiceLoss: SAME_VOICE_LOSS },
  async findTurns({ reader, speakers, expectedFrames, progress }) {
    const cepstra = await readCepstra(reader, (frame) => progress(LISTENING * Math.min(1, frame / expectedFrames)));
    return diarize(cepstra, speakers);
  },
};

export function diarize(cepstra: Cepstra, speakers: number | undefined): Turn[] {
  const speech = findSpeech(cepstra.loudness);
  if (speech.length === 0) return [];
  const background = fitBackground(speech, cepstra, COMPONENTS);
  let groups = groupByBic(speech.flatMap((run) => cutAtChanges(run, cepstra)));
  for (let round = 1; ; round++) {
    const voices = clusterVoices(
      groups.map((runs) => modelOf(runs, cepstra, background)),
      speakers,
    );
    const turns = resegment(speech, cepstra, background, voices);
    if (round === ROUNDS) {
      return turns.map((turn) => ({ ...turn, embedding: supervector(modelOf([turn], cepstra, background)) }));
    }
    groups = [...Map.groupBy(turns, ({ speaker }) => speaker).values()];
  }
}

function modelOf(runs: readonly Run[], cepstra: Cepstra, background: Mixture): VoiceModel {
  return runs.map((run) => adapt(background, cepstra.rows([run]))).reduce(poolVoices);
}
