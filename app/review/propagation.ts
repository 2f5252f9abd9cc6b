import { trackOf, type Contents } from '../annotation/contents.ts';
import { nameFor } from '../annotation/label-edits.ts';
import type { Track } from '../annotation/track.ts';
import type { Beliefs } from './beliefs.ts';
import type { Group } from './groups.ts';
import { allowed, proposalOf } from './moves.ts';
import type { Move, Proposal } from './reviewing.ts';

/** A piece in more doubt than this is asked about, and not offered. */
const MOST_DOUBT = 0.2;

/** The moves that give the pieces of each identity its label. */
export function sureMoves(contents: Contents, track: Track, { wholes, pieces }: Beliefs): Move[] {
  if (track.locked) return [];
  const doubtful = new Set(pieces.flatMap(({ bundle, doubt }) => (doubt > MOST_DOUBT ? bundle.groups : [])));
  const wanted = wholes.flatMap(({ identity: { label, groups } }) =>
    groups.flatMap((group) => (label && !doubtful.has(group) ? movesOf(group, label.text) : [])),
  );
  return allowed(contents, wanted);
}

export function movesOf({ label, members }: Group, to: string): Move[] {
  return label === to ? [] : members.map(({ segment }) => ({ segment, to }));
}

export function offer(contents: Contents, moves: readonly Move[]): Proposal | null {
  if (moves.length === 0) return null;
  const names = [...new Set(moves.map(({ segment, to }) => nameFor(contents, segment.trackId, to)))];
  const whom = names.length > 3 ? `${names.slice(0, 2).join(', ')} and ${names.length - 2} others` : LIST.format(names);
  const isHeard = moves.every(({ segment }) => trackOf(contents, segment.trackId)!.role === 'voices');
  const verb = (isHeard ? 'sound' : 'look') + (moves.length === 1 ? 's' : '');
  return proposalOf(contents, moves, `${counted(moves.length, 'more segment')} ${verb} like ${whom}`);
}

const LIST = new Intl.ListFormat('en-GB');

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
