import { toSeconds } from '../../annotation/time.ts';
import { renumber } from '../../learning/agglomerate.ts';
import { mergeGreedily } from '../../learning/merge-greedily.ts';
import { FRAMES_PER_SECOND } from '../../signal/mel.ts';
import type { Finding } from '../findings.ts';
import type { LipEvidence } from '../lips/lip-evidence.ts';
import { turnsToSegments } from '../voices/turns-to-segments.ts';
import { indexOf, intersection } from './intersection.ts';
import { cosineOf, measureLikeness, poolOf } from './likeness.ts';
import { regroup } from './regroup.ts';
import type { Trust } from './trust.ts';
import { totalsOf, utterancesOf } from './utterances.ts';

/** The log-likelihood ratio for a face having spoken, from which its voice may vouch for it. */
const LEAST_SPOKEN = 5;

/**
 * Gives one label to faces that speak with one voice and are never seen at once: one person in two poses, lights or
 * outfits. The segments keep their order. Every segment of `voices` has an embedding.
 */
export function repairFaces(
  voices: readonly Finding[],
  faces: readonly Finding[],
  lips: LipEvidence,
  trust: Trust,
): Finding[] {
  const likeness = measureLikeness(voices);
  const index = indexOf(faces);
  const together = intersection(index, index);
  const spoken = Map.groupBy(utterancesOf(voices, faces, lips), ({ speaker }) => speaker);
  const people = index.labels.flatMap((label, face) => {
    const own = spoken.get(label) ?? [];
    return (totalsOf(own).get(label) ?? 0) < LEAST_SPOKEN
      ? []
      : { faces: [face], speech: own.map(({ segment }) => segment) };
  });
  type Person = (typeof people)[number];
  const linkage = {
    cost(first: Person, second: Person): number {
      const areTwo = first.faces.some((one) => second.faces.some((other) => together[one][other] > 0));
      const labels = new Set(first.speech.map(({ label }) => label));
      if (areTwo || !second.speech.some(({ label }) => labels.has(label))) return Infinity;
      return -likeness(cosineOf(poolOf(first.speech), poolOf(second.speech)));
    },
    join: (first: Person, second: Person): Person => ({
      faces: [...first.faces, ...second.faces],
      speech: [...first.speech, ...second.speech],
    }),
  };
  const personOf = new Map(index.labels.map((label, face) => [label, face]));
  for (const { faces: own } of mergeGreedily(people, linkage, { cost: -trust.onePerson })) {
    for (const face of own) personOf.set(index.labels[face], own[0]);
  }
  const numbers = renumber(faces.map(({ label }) => personOf.get(label)!));
  return faces.map((face, at) => ({ ...face, label: `face-${numbers[at] + 1}` }));
}

/** Merges, splits and moves speech by the faces that are seen to speak it. Every segment has an embedding. */
export function repairVoices(
  voices: readonly Finding[],
  faces: readonly Finding[],
  lips: LipEvidence,
  trust: Trust,
): Finding[] {
  const verdicts = regroup(utterancesOf(voices, faces, lips), measureLikeness(voices), trust);
  // The engine's confidence holds for the segments that stay with most of their label.
  const stayed = new Set(
    Map.groupBy(verdicts, ({ segment }) => segment.label)
      .values()
      .flatMap((own) =>
        [...Map.groupBy(own, ({ speaker }) => speaker).values()].reduce((most, part) =>
          part.length > most.length ? part : most,
        ),
      ),
  );
  const frameAt = (time: number): number => Math.round(toSeconds(time) * FRAMES_PER_SECOND);
  return turnsToSegments(
    verdicts.map((verdict) => {
      const { segment, speaker, chance } = verdict;
      const confidence = stayed.has(verdict) ? (segment.confidence ?? chance) : chance;
      return {
        from: frameAt(segment.begin),
        to: frameAt(segment.end),
        speaker,
        confidence,
        embedding: segment.embedding!,
      };
    }),
  );
}
