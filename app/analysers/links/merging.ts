import { logistic } from '../../learning/softmax.ts';
import { type Index, intersection, type Matrix, sum } from './intersection.ts';
import type { Pair } from './pairing.ts';
import { type Exposure, LOOK, rateOf, type ScreenTime } from './screen-time.ts';

/** A leftover voice must have the person on screen for this share of its speech, which a narrator seldom does. */
const LEAST_RATE = 0.6;
/** A leftover face must owe this share of its time under speech to the person's voice. */
const LEAST_SHARE = 0.5;
/** As a log-likelihood ratio: twenty to one against chance. */
const LEAST_EVIDENCE = 3;
/** The log odds against a person having a second label, beyond those against any pair. */
const SECOND_LABEL = 3;

/** The voices and faces of one person, each with the confidence that it belongs. */
interface Group {
  readonly voices: Map<number, number>;
  readonly faces: Map<number, number>;
}

/**
 * Mends over-segmentation: a voice or face that found no partner joins a pair that it clearly goes with. Two voices
 * heard at once, or two faces seen at once, are never joined. Gives every voice and face that end up together.
 * With the log `odds` of each pair, those decide in place of screen time.
 */
export function mergeLeftovers(time: ScreenTime, pairs: readonly Pair[], odds?: Matrix): Pair[] {
  const groups = pairs.map(({ voice, face, confidence }) => ({
    voices: new Map([[voice, confidence]]),
    faces: new Map([[face, confidence]]),
  }));

  adopt(groups, 'faces', time.faces, (face, group) => {
    const voices = [...group.voices.keys()];
    if (odds) return sum(voices.map((voice) => odds[voice][face])) - SECOND_LABEL;
    const [during, otherwise] = [time.during(voices, [face]), time.apartFrom(voices, [face])];
    return during.seen >= LEAST_SHARE * (during.seen + otherwise.seen)
      ? contrast(during, otherwise) * independence(time.faces, face)
      : 0;
  });
  adopt(groups, 'voices', time.voices, (voice, group) => {
    const faces = [...group.faces.keys()];
    if (odds) return sum(faces.map((face) => odds[voice][face])) - SECOND_LABEL;
    const during = time.during([voice], faces);
    return rateOf(during) >= LEAST_RATE
      ? contrast(during, time.apartFrom([voice, ...group.voices.keys()], faces)) * independence(time.voices, voice)
      : 0;
  });

  return groups
    .flatMap(({ voices, faces }) =>
      [...voices].flatMap(([voice, ofVoice]) =>
        [...faces].map(([face, ofFace]) => ({ voice, face, confidence: Math.min(ofVoice, ofFace) })),
      ),
    )
    .sort((first, second) => first.voice - second.voice || first.face - second.face);
}

/** Adds leftovers to groups, strongest evidence first. */
function adopt(
  groups: readonly Group[],
  side: keyof Group,
  index: Index,
  evidenceFor: (leftover: number, group: Group) => number,
): void {
  const together = intersection(index, index);
  const placed = new Set(groups.flatMap((group) => [...group[side].keys()]));
  const offers = [...together.keys()]
    .filter((leftover) => !placed.has(leftover))
    .flatMap((leftover) =>
      groups.map((group) => ({
        leftover,
        group,
        evidence: evidenceFor(leftover, group),
      })),
    )
    .filter(({ evidence }) => evidence >= LEAST_EVIDENCE)
    .sort((first, second) => second.evidence - first.evidence);
  for (const { leftover, group, evidence } of offers) {
    const members = group[side];
    if (placed.has(leftover) || members.keys().some((member) => together[leftover][member] > 0)) continue;
    members.set(leftover, logistic(evidence - LEAST_EVIDENCE));
    placed.add(leftover);
  }
}

/**
 * The share of a label's looks that count. A long appearance is still one choice of the editor's, and the first proves
 * nothing, since even a passer-by appears during someone's speech.
 */
function independence({ spans, seconds }: Index, label: number): number {
  return Math.min(1, ((spans[label].length - 1) * LOOK) / seconds[label]);
}

/** The log-likelihood ratio for faces being shown more `during` than `otherwise`, against one rate throughout. */
function contrast(during: Exposure, otherwise: Exposure): number {
  if (during.seen * otherwise.heard <= otherwise.seen * during.heard) return 0;
  const pooled = { heard: during.heard + otherwise.heard, seen: during.seen + otherwise.seen };
  return logLikelihood(during) + logLikelihood(otherwise) - logLikelihood(pooled);
}

/** At its own best rate. */
function logLikelihood({ heard, seen }: Exposure): number {
  const term = (seconds: number): number => (seconds > 0 ? seconds * Math.log(seconds / heard) : 0);
  return (term(seen) + term(heard - seen)) / LOOK;
}
