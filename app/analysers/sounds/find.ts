import { chancesOf } from '../../learning/calibration.ts';
import { addScaled } from '../../learning/vectors.ts';
import type { Rows } from '../../signal/rows.ts';
import type { Proposal, Verdict } from '../../teaching/subject.ts';
import { committeeVotes } from './committee.ts';
import { decodeEvents, type Run } from './decoder.ts';
import type { Block } from './hearing/blocks.ts';
import type { Heard } from './hearing/hear.ts';
import { LONGEST_PIECE, partsOf, spanOf, type Steps } from './hearing/steps.ts';
import type { SoundModel } from './model.ts';
import { rescore } from './rescorer.ts';
import { bestOf, jointScores } from './scores.ts';
import { selected } from './selection.ts';

interface SoundEvent extends Run {
  readonly confidence: number;
}

/** Each kind's score for a piece of sound, and how much of what is heard lies in that piece. */
interface Judgement {
  readonly scores: Float32Array;
  readonly weight: number;
}

export async function findEvents(model: SoundModel, blocks: AsyncIterable<Block>): Promise<Proposal[]> {
  const events: SoundEvent[] = [];
  for await (const block of blocks) {
    const votes = votesOn(model, block.heard);
    for (const run of decodeEvents(model.switchCosts, votes)) {
      const [from, to] = [block.start + Math.max(run.from, block.from), block.start + Math.min(run.to, block.to)];
      if (from >= to) continue;
      const scores = pooled(judge(model, block.heard, votes, run));
      const kind = bestOf(scores);
      if (kind < model.labels.length)
        append(events, { from, to, kind, confidence: chancesOf(scores, model.sharpness)[kind] });
    }
  }
  return events.map((event) => ({ ...spanOf(event), label: model.labels[event.kind], confidence: event.confidence }));
}

/** The likeliest label, even where background is likelier, which shows in the confidence. Null where there is no sound. */
export async function judgeWhole(model: SoundModel, blocks: AsyncIterable<Block>): Promise<Verdict | null> {
  const judgements: Judgement[] = [];
  for await (const block of blocks) judgements.push(...judge(model, block.heard, votesOn(model, block.heard), block));
  if (judgements.length === 0) return null;
  const scores = pooled(judgements);
  const kind = bestOf(scores.subarray(0, -1));
  return { label: model.labels[kind], confidence: chancesOf(scores, model.sharpness)[kind] };
}

export function votesOn({ networks, selection }: SoundModel, heard: Heard): Rows {
  return committeeVotes(networks, selected(selection, heard));
}

/** In pieces no longer than those that were taught. */
function judge({ rescorer }: SoundModel, heard: Heard, votes: Rows, steps: Steps): Judgement[] {
  return partsOf(steps, LONGEST_PIECE).map(({ from, to }) => ({
    scores: jointScores(rescore(rescorer, { heard, from, to }), votes, { heard, from, to }),
    weight: heard.powers.subarray(from, to).reduce((sum, power) => sum + Math.sqrt(power), Number.MIN_VALUE),
  }));
}

function pooled(judgements: readonly Judgement[]): Float32Array {
  const total = judgements.reduce((sum, { weight }) => sum + weight, 0);
  const mean = new Float32Array(judgements[0].scores.length);
  for (const { scores, weight } of judgements) addScaled(mean, scores, weight / total);
  return mean;
}

/** Joins an event to the last one if that has its label and ends where it begins. */
function append(events: SoundEvent[], event: SoundEvent): void {
  const last = events.at(-1);
  if (last?.kind !== event.kind || last.to !== event.from) {
    events.push(event);
    return;
  }
  const share = (event.to - event.from) / (event.to - last.from);
  events[events.length - 1] = {
    ...last,
    to: event.to,
    confidence: last.confidence + share * (event.confidence - last.confidence),
  };
}
