import type { Mixture } from '../../../learning/mixture.ts';
import { softmax } from '../../../learning/softmax.ts';
import { viterbi } from '../../../learning/viterbi.ts';
import { rowCount, type Rows } from '../../../signal/rows.ts';
import type { Turn } from '../engine.ts';
import { framesIn, runsWhere, type Run } from '../runs.ts';
import { scoreFrames, type VoiceModel } from './voice-model.ts';

/** The log likelihood that a change of speaker must gain in mid-speech. It is high because frames repeat each other. */
const SWITCH_COST = 70;
/** A pause of so many frames halves that cost. */
const HALVING_PAUSE = 20;
/** Frames that count as one observation when a turn's confidence is judged. */
const FRAMES_PER_OBSERVATION = 80;

export type Attribution = Omit<Turn, 'embedding'>;

/** Gives every frame of speech to one of the voices afresh, which moves boundaries and mends clustering's mistakes. */
export function resegment(
  speech: readonly Run[],
  features: Rows,
  background: Mixture,
  voices: readonly VoiceModel[],
): Attribution[] {
  const scores = scoreFrames(background, voices, features);
  const pauses = new Float32Array(rowCount(features));
  let filled = 0;
  const rows = speech.map((run, index) => {
    if (index > 0) pauses[filled] = run.from - speech[index - 1].to;
    return { from: filled, to: (filled += framesIn(run)) };
  });
  const path = viterbi(
    pauses.length,
    voices.length,
    (frame, row) => {
      for (let voice = 0; voice < row.length; voice++) row[voice] = scores.data[frame * row.length + voice];
    },
    (frame) => SWITCH_COST / (1 + pauses[frame] / HALVING_PAUSE),
  );
  return rows.flatMap((within, index) => {
    const offset = speech[index].from - within.from;
    return [...new Set(path.subarray(within.from, within.to))].flatMap((speaker) =>
      runsWhere(within, (frame) => path[frame] === speaker).map((turn) => ({
        from: offset + turn.from,
        to: offset + turn.to,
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
