import { byTime, MICROS_PER_SECOND, span } from '../../annotation/time.ts';
import { renumber } from '../../learning/agglomerate.ts';
import { centroid } from '../../learning/vectors.ts';
import { FRAMES_PER_SECOND } from '../../signal/mel.ts';
import type { Finding } from '../findings.ts';
import type { Turn } from './engine.ts';
import { framesIn, totalFrames } from './runs.ts';

const MICROS_PER_FRAME = MICROS_PER_SECOND / FRAMES_PER_SECOND;
/** Frames. A speaker who is silent for no longer has only drawn breath, and their segment goes on. */
const BREATH = 50;

/** Joins each speaker's turns across short pauses, and names the speakers in order of first appearance. */
export function turnsToSegments(turns: readonly Turn[]): Finding[] {
  const groups: { turns: Turn[]; to: number }[] = [];
  const latest = new Map<number, (typeof groups)[number]>();
  for (const turn of turns.toSorted((first, second) => first.from - second.from || first.to - second.to)) {
    const group = latest.get(turn.speaker);
    if (group && turn.from - group.to <= BREATH) {
      group.turns.push(turn);
      group.to = Math.max(group.to, turn.to);
    } else {
      groups.push({ turns: [turn], to: turn.to });
      latest.set(turn.speaker, groups.at(-1)!);
    }
  }
  const numbers = renumber(groups.map((group) => group.turns[0].speaker));
  return groups
    .map(({ turns: parts, to }, index) => ({
      ...span(parts[0].from * MICROS_PER_FRAME, to * MICROS_PER_FRAME),
      label: `voice-${numbers[index] + 1}`,
      confidence: parts.reduce((sum, part) => sum + part.confidence * framesIn(part), 0) / totalFrames(parts),
      embedding: centroid(parts.map((part) => ({ vector: part.embedding, weight: framesIn(part) }))),
    }))
    .sort(byTime);
}
