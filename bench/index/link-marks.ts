import type { FoundLink } from '#app/analysers/findings.ts';
import { indexOf, intersection } from '#app/analysers/links/intersection.ts';
import { rowMaxima } from '#app/analysers/links/fusion.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { assign } from '#app/learning/assignment.ts';

export interface Indexes {
  readonly voices: readonly Labelled[];
  readonly faces: readonly Labelled[];
}

export interface Marks {
  /** For each person who is heard: whether they got their own face and no other, or none if they are never seen. */
  readonly people: readonly boolean[];
  readonly links: readonly { readonly isRight: boolean; readonly confidence: number }[];
  /** Links that give a face to a voice that is never seen, or a voice to someone who never speaks. */
  readonly forbidden: number;
}

export function mark(links: readonly FoundLink[], found: Indexes, truth: Indexes): Marks {
  const [voiceOf, faceOf] = [peopleOf(found.voices, truth.voices), peopleOf(found.faces, truth.faces)];
  const [heard, seen] = [truth.voices, truth.faces].map((index) => new Set(index.map(({ label }) => label)));
  const pairs = links.map(({ voice, face, confidence }) => ({
    voice: voiceOf.get(voice)!,
    face: faceOf.get(face)!,
    confidence,
  }));
  return {
    people: Array.from(heard, (person) => {
      const own = pairs.filter(({ voice }) => voice === person);
      return seen.has(person) ? own.length > 0 && own.every(({ face }) => face === person) : own.length === 0;
    }),
    links: pairs.map(({ voice, face, confidence }) => ({ isRight: heard.has(voice) && voice === face, confidence })),
    forbidden: pairs.filter(({ voice, face }) => !seen.has(voice) || !heard.has(face)).length,
  };
}

/**
 * Labels and true people are matched one to one, as for DER, since a face may never be shown without another beside it.
 * A label that is left over stands for the person with whom it shares most time.
 */
function peopleOf(found: readonly Labelled[], truth: readonly Labelled[]): Map<string, string | undefined> {
  const [labels, people] = [found, truth].map(indexOf);
  const shared = intersection(labels, people);
  const [matched, most] = [assign(shared), rowMaxima(shared)];
  const best = matched.map((person, row) => (shared[row][person] > 0 ? person : most[row]));
  return new Map(labels.labels.map((label, row) => [label, people.labels[best[row]]]));
}
