import { Failure } from '#app/failure.ts';
import type { Part, Side } from './sides.ts';

/** The sides with an id for every recording. Where none of them names one, the UEM may. */
export function withIds(sides: readonly Side[], uem: Side | null): Side[] {
  const all = [...sides];
  const isNamed = (): boolean => all.some(({ parts }) => parts.some(({ id }) => id !== ''));
  for (const [place, side] of sides.entries()) {
    all[place] = named(side, [...all.toSpliced(place, 1), ...(uem && !isNamed() ? [uem] : [])]);
  }
  return all;
}

/** The stretches to score in each recording of a side. */
export function regionsFor(side: Side, uem: Side): Map<string, Part> {
  const regions = byId(named(uem, [side]));
  if (!side.parts.some(({ id }) => regions.has(id))) throw noMatch(uem, side);
  return regions;
}

/** Gives a recording that its file does not name the id of the only one on the other sides, or else its alias. */
function named(side: Side, others: readonly Side[]): Side {
  const ids = [...new Set(others.flatMap(({ parts }) => parts.map(({ id }) => id)))].filter((id) => id !== '');
  const parts = side.parts.map((part) => {
    if (part.id !== '') return part;
    if (ids.length <= 1 && side.parts.length === 1)
      return { ...part, id: ids[0] ?? others[0].parts[0]?.alias ?? part.alias };
    if (ids.length === 0 || ids.includes(part.alias)) return { ...part, id: part.alias };
    throw new Failure(
      `${side.path} names no recording, and there are several that it could be: choose one with --recording.`,
    );
  });
  return { ...side, parts };
}

export function byId({ parts }: Side): Map<string, Part> {
  return new Map(parts.map((part) => [part.id, part]));
}

export function noMatch(side: Side, other: Side): Failure {
  return new Failure(
    `${side.path} matches no recording of ${other.path}: it has ${some(side.parts)}, not ${some(other.parts)}.`,
  );
}

/** The first few ids, for a message. */
export function some(parts: readonly Pick<Part, 'id'>[]): string {
  const shown = parts
    .slice(0, 3)
    .map(({ id }) => `"${id}"`)
    .join(', ');
  return parts.length > 3 ? `${shown} and ${parts.length - 3} more` : shown || 'none';
}
