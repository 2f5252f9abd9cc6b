import { toSeconds } from '../../../annotation/time.ts';
import { logistic } from '../../../learning/softmax.ts';
import { synchrony } from '../../../signal/synchrony.ts';
import { evidenceOf, OFFSETS } from './candidate.ts';
import { OPENING } from './openings.ts';
import { isSameShot, leap, separation } from './places.ts';
import type { Contender, Take } from './take.ts';
import { RATE } from './watch.ts';

/** In steps of the envelope. Lips move just before the sound, and most recordings add little to that. */
const USUAL_OFFSET = { mean: 2, deviation: 14 };
/** What it costs, in log odds, for the sound to pass to another place: in mid-flow, and after a long pause. */
const HANDOVER = { flowing: 5, rested: 1.5, seconds: 0.6 };
/** The deviation of a source's leap from one take to the next, when it is no handover. */
const WANDER = 0.3;
/**
 * The log odds that a further source sounds with the first: what its joining in costs, and for each second what the
 * share of the sound that has two pitches gives, from the share that says nothing.
 */
const FURTHER = { joining: 3, even: 0.115, slope: 50, least: -1.2, most: 3.5 };
const MOST_AT_ONCE = 3;
/** Two that are nearer than this many of their sides are parts of one thing. */
const APART = 1.1;

export interface Choice {
  readonly contender: Contender;
  /** The chance that it, and no place apart from it, makes the sound of this take. */
  readonly confidence: number;
}

/** For each take, the evidence for each of its contenders. */
type Evidence = readonly (readonly number[])[];

/** Who makes the sound in each take, and by how many steps of the envelope the sound is late. */
export function choose(takes: readonly Take[]): { choices: Choice[][]; offset: number } {
  const handovers = takes.map((take, index) => handoversTo(take, takes[index - 1]));
  const trials = OFFSETS.map((offset, at) => {
    const evidence = takes.map((take) =>
      take.contenders.map((each) => evidenceOf(each, each.synchronies[at]) + Math.max(0, crowding(take, each, 0))),
    );
    const { path, total } = likeliestPath(evidence, handovers, 0);
    return { at, evidence, path, total: total - 0.5 * ((offset - USUAL_OFFSET.mean) / USUAL_OFFSET.deviation) ** 2 };
  });
  const likeliest = trials.reduce((best, each) => (each.total > best.total ? each : best));
  const { at } = likeliest;
  let { evidence, path } = likeliest;

  const choices = takes.map((): Choice[] => []);
  for (let round = 0; round < MOST_AT_ONCE; round++) {
    if (round > 0) {
      evidence = takes.map(({ contenders }, index) =>
        contenders.map((each) =>
          choices[index].length === round
            ? beside(each, choices[index], at) + crowding(takes[index], each, round)
            : -Infinity,
        ),
      );
      ({ path } = likeliestPath(evidence, handovers, FURTHER.joining));
    }
    path.forEach(
      (chosen, index) => chosen >= 0 && choices[index].push(choiceOf(takes[index], evidence[index], chosen)),
    );
  }
  return { choices, offset: OFFSETS[at] };
}

/** A further source counts only for the sound that those before it leave unexplained: its partial correlation. */
function beside(contender: Contender, earlier: readonly Choice[], at: number): number {
  let value = contender.synchronies[at];
  for (const { contender: other } of earlier) {
    if (separation(contender.boxes, other.boxes) < APART) return -Infinity;
    const [theirs, mutual] = [other.synchronies[at], synchrony(contender.motion, other.motion, 0, 1)];
    if (other.cue === contender.cue)
      value = (value - theirs * mutual) / Math.sqrt((1 - theirs ** 2) * (1 - mutual ** 2));
  }
  return evidenceOf(contender, Math.max(-1, Math.min(1, value || 0)));
}

/** Two pitches speak for two mouths, neither of which can follow the whole sound. They say nothing for a third. */
function crowding({ secondPitch }: Take, { motion, cue }: Contender, round: number): number {
  const { even, slope, least, most } = FURTHER;
  return (
    (motion.length / RATE) *
    (round > 1 || cue !== OPENING ? least : Math.max(least, Math.min(most, slope * (secondPitch - even))))
  );
}

function choiceOf({ contenders }: Take, evidence: readonly number[], chosen: number): Choice {
  const contender = contenders[chosen];
  const rivals = evidence.filter((_, other) => separation(contender.boxes, contenders[other].boxes) >= APART);
  return { contender, confidence: logistic(evidence[chosen] - Math.max(0, ...rivals)) };
}

interface Handovers {
  /** Of changing place altogether, or to or from nothing in view. */
  readonly full: number;
  /** To each contender from each of the take before. */
  readonly costs: readonly Float32Array[];
}

function handoversTo(take: Take, before: Take | undefined): Handovers {
  const { flowing, rested, seconds } = HANDOVER;
  const pause = before ? Math.max(0, toSeconds(take.sounding.begin - before.sounding.end)) : 0;
  const full = before && isSameShot(before, take) ? rested + (flowing - rested) * Math.exp(-pause / seconds) : 0;
  const cost = (from: Contender, to: Contender): number =>
    Math.min(full, 0.5 * (leap(from.boxes.at(-1)!, to.boxes[0]) / WANDER) ** 2 + (from.cue === to.cue ? 0 : full / 2));
  return {
    full,
    costs: take.contenders.map((to) => Float32Array.from(before?.contenders ?? [], (from) => cost(from, to))),
  };
}

/** Viterbi over the takes, in which -1 is nothing in view. `entry` is what it further costs to leave that. */
function likeliestPath(
  evidence: Evidence,
  handovers: readonly Handovers[],
  entry: number,
): { path: number[]; total: number } {
  let totals = [0];
  const origins = evidence.map((own, index) => {
    const { full, costs } = handovers[index];
    const arrivals = [-1, ...own.keys()].map((to) => {
      const cost = (from: number): number =>
        from < 0 ? (to < 0 ? 0 : full / 2 + entry) : to < 0 ? full / 2 : costs[to][from];
      const reached = totals.map((total, state) => total - cost(state - 1));
      const best = Math.max(...reached);
      return { origin: reached.indexOf(best), total: best + (own[to] ?? 0) };
    });
    totals = arrivals.map(({ total }) => total);
    return Uint8Array.from(arrivals, ({ origin }) => origin);
  });
  const total = Math.max(...totals);
  const path: number[] = [];
  for (let index = origins.length - 1, state = totals.indexOf(total); index >= 0; state = origins[index--][state])
    path.push(state - 1);
  return { path: path.reverse(), total };
}
