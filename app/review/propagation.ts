import { trackOf, type Contents } from '../annotation/contents.ts';
import { nameFor } from '../annotation/label-edits.ts';
import type { Track } from '../annotation/track.ts';
import type { Beliefs } from './beliefs.ts';
import { allowed, proposalOf } from './moves.ts';
import type { Move, Proposal } from './reviewing.ts';

/** The chance from which a move is offered. */
const SURE = 0.9;

export function sureMoves(contents: Contents, track: Track, { beliefs }: Beliefs): Move[] {
  if (track.locked) return [];
  const wanted = beliefs.flatMap(({ group, chances: [{ identity, chance }] }) => {
    const to = identity.label?.text;
    if (to === undefined || to === group.label || chance < SURE) return [];
    // Two people may dress alike, so outfits follow only a person's own example.
    if (track.role === 'costumes' && !identity.groups.some(({ checked, mode }) => checked && mode === group.mode))
      return [];
    return group.members.map(({ segment }) => ({ segment, to }));
  });
  return allowed(contents, wanted);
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
