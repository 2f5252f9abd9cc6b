import { equalParts, lengthOf, support } from '../annotation/time.ts';
import type { Known } from './lesson.ts';
import type { Stretch } from './subject.ts';

/** What is never on both sides of a fold, from the fairest test to the least fair. */
export const GROUPINGS = ['group', 'file', 'example'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** With more of a label than this in one group, the fold that tests it would have too little to learn from. */
const LARGEST_SHARE = 2 / 3;
/** Background that lies in one place is cut into about this many parts, so that every fold has some. */
const BACKGROUND_PARTS = 5;

/** Gives every stretch its group, by the fairest grouping that leaves each label something to learn from. */
export function grouped<File extends Known>(files: readonly File[]): { files: File[]; grouping: Grouping } {
  const isNamed = files.some((file) => [...file.examples, ...file.ratings].some(({ group }) => group !== ''));
  const fair = GROUPINGS.filter((each) => each !== 'example' && (each !== 'group' || isNamed));
  const grouping = fair.find((each) => spreadsLabels(groupedBy(files, each))) ?? 'example';
  const result = groupedBy(files, grouping);
  const background = result.flatMap((file) => file.background);
  if (isSpread(background, lengthOf)) return { files: result, grouping };
  const longest = background.reduce((sum, each) => sum + lengthOf(each), 0) / BACKGROUND_PARTS;
  const apart = (file: File, place: number): File => ({
    ...file,
    background: file.background
      .flatMap((each) => equalParts(each, Math.max(1, Math.round(lengthOf(each) / longest))))
      .map((part) => ({ ...part, group: `background ${place} ${part.begin}` })),
  });
  return { files: result.map(apart), grouping };
}

function groupedBy<File extends Known>(files: readonly File[], grouping: Grouping): File[] {
  return files.map((file, place) => {
    const regrouped = <Each extends Stretch>(stretches: readonly Each[]): Each[] => {
      // Examples that overlap share their sound, so they stay together.
      const runs = support(stretches, -1);
      let run = 0;
      return stretches.map((each) => {
        while (run < runs.length - 1 && runs[run].end <= each.begin) run++;
        if (grouping === 'example') return { ...each, group: `example ${place} ${runs[run].begin}` };
        return { ...each, group: grouping === 'group' && each.group ? `group ${each.group}` : `file ${place}` };
      });
    };
    const { examples, background, ratings, traces } = file;
    return {
      ...file,
      examples: regrouped(examples),
      background: regrouped(background),
      ratings: regrouped(ratings),
      traces: regrouped(traces),
    };
  });
}

function spreadsLabels(files: readonly Known[]): boolean {
  const byLabel = Map.groupBy(
    files.flatMap(({ examples }) => examples),
    ({ label }) => label,
  );
  const [ratings, traces] = [files.flatMap((file) => file.ratings), files.flatMap((file) => file.traces)];
  return [...byLabel.values(), ratings].every((each) => isSpread(each, () => 1)) && isSpread(traces, lengthOf);
}

function isSpread(stretches: readonly Stretch[], weigh: (stretch: Stretch) => number): boolean {
  const weight = (some: readonly Stretch[]): number => some.reduce((sum, each) => sum + weigh(each), 0);
  const most = LARGEST_SHARE * weight(stretches);
  return Map.groupBy(stretches, ({ group }) => group)
    .values()
    .every((own) => weight(own) <= most);
}
