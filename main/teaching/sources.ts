import type { Progress } from '#app/analysers/inputs.ts';
import { byTime, lengthOf, span, support, toSeconds, type Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { without } from '#app/scoring/regions.ts';
import { type Known, type LessonFile } from '#app/teaching/lesson.ts';
import type { Material, Source, Stretch, Subject } from '#app/teaching/subject.ts';

import type { Warn } from '../media/damage.ts';
import { openMaterial } from './material.ts';

export interface Opening {
  readonly needs: Subject['needs'];
  /** Whether the files are labelled throughout, so that all other time in them is background. */
  readonly isComplete: boolean;
  readonly progress: Progress;
  readonly warn: Warn;
}

/** Copies of one file become one source, so that it is decoded once and is never on both sides of a fold. */
export async function openSources(files: readonly LessonFile[], opening: Opening): Promise<Source[]> {
  const byContent = new Map<string, { material: Material; parts: Known[] }>();
  for (const [place, file] of files.entries()) {
    opening.progress(place / files.length);
    const { media, ...material } = await openMaterial(file, opening.needs, opening.warn);
    const source = byContent.get(media.fingerprint) ?? { material, parts: [] };
    source.parts.push(fitted(file, material, opening.warn));
    byContent.set(media.fingerprint, source);
  }
  return Array.from(byContent.values(), ({ material, parts }) => {
    const all = <List extends keyof Known>(list: List): Known[List][number][] =>
      parts.flatMap((part): readonly Known[List][number][] => part[list]).sort(byTime);
    const [examples, marked] = [all('examples'), all('background')];
    const checked = opening.isComplete ? [span(0, material.duration)] : support(marked);
    const group = (marked[0] ?? examples[0])?.group ?? '';
    const background = without(checked, examples).map((each) => ({ ...each, group }));
    return { ...material, examples, background, ratings: all('ratings'), traces: all('traces') };
  });
}

/** Within the file's length. */
function fitted(known: Known, { name, duration }: Material, warn: Warn): Known {
  const fit = <Each extends Stretch>(stretches: readonly Each[]): Each[] =>
    stretches
      .map((each) => ({ ...each, ...within(each) }))
      .filter((each) => lengthOf(each) > 0 || void warn(`An example in ${name} has no length, and is left out.`));
  const within = ({ begin, end }: Span): Span => {
    if (begin < duration) return span(begin, Math.min(end, duration));
    throw new Failure(
      `${name} ends at ${toSeconds(duration).toFixed(1)} s, before an example that begins at ${toSeconds(begin)} s: ` +
        'check that the times are in seconds and belong to it.',
    );
  };
  const isInside = ({ begin }: Span): boolean => begin < duration;
  return {
    examples: fit(known.examples),
    background: fit(known.background.filter(isInside)),
    ratings: fit(known.ratings),
    traces: fit(known.traces.filter(isInside)),
  };
}
