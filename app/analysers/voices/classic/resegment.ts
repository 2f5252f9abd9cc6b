import type { Mixture } from '../../../learning/mixture.ts';
import { softmax } from '../../../learning/softmax.ts';
import { viterbi } from '../../../learning/viterbi.ts';
import type { Rows } from '../../../signal/rows.ts';
import type { Turn } from '../engine.ts';
import { framesIn, runsWhere, splitEvenly, type Run } from '../runs.ts';
import type { Cepstra } from './cepstra.ts';
import { scoreFrames, type VoiceModel } from './voice-model.ts';

/** The log likelihood that a change of speaker must gain. It is high because neighbouring frames repeat each other. */
const SWITCH_COST = 80;
/** Frames decoded at a time, where speech never pauses. */
const LONGEST_RUN = 3000;
/** Frames that count as one observation when a turn's confidence is judged. */
const FRAMES_PER_OBSERVATION = 50;

export type Attribution = Omit<Turn, 'embedding'>;

/** Gives every frame of speech to one of the voices afresh, which moves boundaries and mends clustering's mistakes. */
export function resegment(
  speech: readonly Run[],
  cepstra: Cepstra,
  background: Mixture,
  voices: readonly VoiceModel[],
): Attribution[] {
  return speech
    .flatMap((run) => splitEvenly(run, LONGEST_RUN))
    .flatMap((run) => {
      const scores = scoreFrames(background, voices, cepstra.rows([run]));
      const emit = (frame: number, row: Float64Array): void => {
        for (let voice = 0; voice < row.length; voice++) row[voice] = scores.data[frame * row.length + voice];
      };
      const path = viterbi(framesIn(run), voices.length, emit, SWITCH_COST);
      return [...new Set(path)].flatMap((speaker) =>
        runsWhere({ from: 0, to: path.length }, (frame) => path[frame] === speaker).map((turn) => ({
          from: run.from + turn.from,
          to: run.from + turn.to,
          speaker,
          confidence: chances(scores, turn)[speaker],
        })),
      );
    });
}

function chances({ data, width }: Rows, { from, to }: Run): Float64Array {
  const totals = new Float64Array(width);
  for (let at = from * width; at < to * width; at++) totals[at % width] += data[at] / FRAMES_PER_OBSERVATION;
  return softmax(totals);
}
