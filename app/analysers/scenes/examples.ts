import { fromSeconds, lengthOf, span, type Micros } from '../../annotation/time.ts';
import { shuffled, type Random } from '../../learning/random.ts';
import type { Source, Stretch } from '../../teaching/subject.ts';

/** Time grows as the cube of their number, and more would add little. */
export const MOST_EXAMPLES = 600;
/** Bounds on the length of picture that is judged as one. */
const [SHORTEST_UNIT, LONGEST_UNIT] = [fromSeconds(0.5), fromSeconds(4)];
/** Background is more varied than any label, so it may have this many pieces for each labelled example. */
const BACKGROUND_PER_EXAMPLE = 2;

/** An example, or a piece of the background, whose label is null. */
export interface Sample extends Stretch {
  readonly source: Source;
  readonly label: string | null;
}

/** How long the things that are sought last: the median example of the briefest label. */
export function unitOf(sources: readonly Source[]): Micros {
  const byLabel = Map.groupBy(
    sources.flatMap(({ examples }) => examples),
    ({ label }) => label,
  );
  const medians = [...byLabel.values()].map(
    (examples) => Float64Array.from(examples, lengthOf).sort()[examples.length >> 1],
  );
  return Math.max(SHORTEST_UNIT, Math.min(LONGEST_UNIT, ...medians)) as Micros;
}

/** The examples, and the background in pieces of about a `unit`. Where there are too many, the common labels give way. */
export function chooseSamples(sources: readonly Source[], unit: Micros, random: Random): Sample[] {
  const examples = sources.flatMap((source) => source.examples.map((example): Sample => ({ ...example, source })));
  const pieces = sources.flatMap((source) =>
    source.background.flatMap((stretch) => {
      const length = Math.round(lengthOf(stretch) / unit) || (lengthOf(stretch) >= SHORTEST_UNIT ? 1 : 0);
      const edge = (piece: number): number => stretch.begin + (piece * lengthOf(stretch)) / length;
      return Array.from({ length }, (_, piece): Sample => ({
        ...stretch,
        ...span(edge(piece), edge(piece + 1)),
        source,
        label: null,
      }));
    }),
  );
  const background = shuffled(pieces, random).slice(0, BACKGROUND_PER_EXAMPLE * examples.length);
  return [...Map.groupBy([...shuffled(examples, random), ...background], ({ label }) => label).values()]
    .flatMap((samples) => samples.map((sample, rank) => ({ sample, rank })))
    .sort((first, second) => first.rank - second.rank)
    .slice(0, MOST_EXAMPLES)
    .map(({ sample }) => sample);
}
