import { overlap, toSeconds } from '../../../annotation/time.ts';
import { Failure } from '../../../failure.ts';
import { shuffled, type Random } from '../../../learning/random.ts';
import { SampleReader } from '../../../signal/sample-reader.ts';
import type { Source, Stretch } from '../../../teaching/subject.ts';
import type { Progress } from '../../inputs.ts';
import { readEnergies, stepCount, type Energies } from '../hearing/energies.ts';
import { LONGEST_PIECE, partsOf, spanOf, stepsOf, type Steps } from '../hearing/steps.ts';

/** Steps read on each side of a piece, which its features reach into. */
export const CONTEXT = 10;
/** The truth of a step that nobody vouched for, or that has two labels. */
export const UNKNOWN = -1;
/** Pieces of all labels together, and of background. Beyond these, teaching would slow more than it improves. */
const [MOST_PIECES, MOST_BACKGROUND_PIECES] = [800, 80];
/** However many labels there are. */
const LEAST_PIECES_EACH = 8;

/** Part or all of an example, or of the background. */
interface Piece extends Steps {
  readonly source: Source;
  readonly stretch: Stretch;
  /** The label's place in the list. The background comes after the last. */
  readonly kind: number;
}

/** A piece, with the sound around it. `from` and `to` count from the start of that. */
export interface Excerpt extends Omit<Piece, 'source'> {
  readonly energies: Energies;
  /** Each step's kind. */
  readonly truth: Int32Array;
}

export async function readExcerpts(
  sources: readonly Source[],
  labels: readonly string[],
  random: Random,
  progress: Progress,
): Promise<Excerpt[]> {
  const pieces = choosePieces(sources, labels, random);
  const excerpts: Excerpt[] = [];
  for (const [source, own] of Map.groupBy(pieces, (piece) => piece.source)) {
    const reader = new SampleReader(source.sound().samples());
    try {
      for (const { stretch, kind, from, to } of own.sort((first, second) => first.from - second.from)) {
        const start = Math.max(0, from - CONTEXT);
        const energies = await readEnergies(reader, { from: start, to: to + CONTEXT });
        const steps = stepCount(energies);
        if (steps > from - start) {
          const truth = truthOf(source, labels, { from: start, to: start + steps });
          excerpts.push({ stretch, kind, energies, truth, from: from - start, to: Math.min(steps, to - start) });
        } else if (kind < labels.length && from === stepsOf(stretch).from) {
          throw new Failure(
            `${source.name} has no sound at ${toSeconds(stretch.begin)} s, where “${labels[kind]}” is marked.`,
          );
        }
        progress(excerpts.length / pieces.length);
      }
    } finally {
      await reader.close();
    }
  }
  return excerpts;
}

/** Where a kind has too many, every example gives one piece before any gives a second. */
function choosePieces(sources: readonly Source[], labels: readonly string[], random: Random): Piece[] {
  const pieces = sources.flatMap((source) =>
    stretchesOf(source, labels).flatMap(({ stretch, kind }) =>
      shuffled(partsOf(stepsOf(stretch), LONGEST_PIECE), random).map((part, turn) => ({
        ...part,
        source,
        stretch,
        kind,
        turn,
      })),
    ),
  );
  const share = Math.max(LEAST_PIECES_EACH, Math.floor(MOST_PIECES / labels.length));
  return [...Map.groupBy(shuffled(pieces, random), ({ kind }) => kind)].flatMap(([kind, own]) =>
    own
      .sort((first, second) => first.turn - second.turn)
      .slice(0, kind < labels.length ? share : MOST_BACKGROUND_PIECES),
  );
}

function stretchesOf({ examples, background }: Source, labels: readonly string[]): Pick<Piece, 'stretch' | 'kind'>[] {
  return [
    ...background.map((stretch) => ({ stretch, kind: labels.length })),
    ...examples.map((stretch) => ({ stretch, kind: labels.indexOf(stretch.label) })),
  ];
}

function truthOf(source: Source, labels: readonly string[], steps: Steps): Int32Array {
  const truth = new Int32Array(steps.to - steps.from).fill(UNKNOWN);
  const disputed = new Set<number>();
  const span = spanOf(steps);
  for (const { stretch, kind } of stretchesOf(source, labels).filter((each) => overlap(each.stretch, span) > 0)) {
    const { from, to } = stepsOf(stretch);
    for (let step = Math.max(0, from - steps.from); step < Math.min(truth.length, to - steps.from); step++) {
      if (![UNKNOWN, labels.length, kind].includes(truth[step])) disputed.add(step);
      truth[step] = kind;
    }
  }
  for (const step of disputed) truth[step] = UNKNOWN;
  return truth;
}
