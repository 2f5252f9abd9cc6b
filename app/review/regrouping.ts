import { timelineOf, type Contents } from '../annotation/contents.ts';
import { nameFor } from '../annotation/label-edits.ts';
import type { Label, Track } from '../annotation/track.ts';
import { halve } from '../learning/spherical-means.ts';
import { dot } from '../learning/vectors.ts';
import type { Identity } from './beliefs.ts';
import type { Grouper } from './groups.ts';
import { pooled } from './likeness.ts';
import { allowed, freshLabels, proposalOf } from './moves.ts';
import { counted, movesOf } from './propagation.ts';
import type { Proposal } from './reviewing.ts';

/** Where regrouping starts: groups are joined while they are more likely one person than two. */
export const USUAL_FINENESS = 0.5;

/** The part that is more like the checked segments, or else the larger, keeps the label. */
export function splitLabel(contents: Contents, track: Track, label: Label, grouper: Grouper): Proposal | null {
  const members = grouper
    .groupsOf(timelineOf(contents, track.id))
    .flatMap((group) => (group.label === label.text ? group.members : []));
  const halves = halve(members.filter(({ segment }) => !segment.checked));
  if (!halves || track.locked || track.closed) return null;
  const checked = members.filter(({ segment }) => segment.checked);
  const fit = halves.map((half) => (checked.length > 0 ? dot(pooled(half).vector, pooled(checked).vector) : 0));
  const to = freshLabels(contents, track)();
  const moves = allowed(
    contents,
    halves[fit[1] > fit[0] ? 0 : 1].map(({ segment }) => ({ segment, to })),
  );
  const name = nameFor(contents, track.id, label.text);
  return proposalOf(contents, moves, `Move ${counted(moves.length, 'segment')} from ${name} to ${to}`);
}

/** Makes a track say what is believed of it, however unsure. */
export function regroupAs(contents: Contents, track: Track, identities: readonly Identity[]): Proposal | null {
  if (track.locked) return null;
  const fresh = freshLabels(contents, track);
  const wanted = identities.flatMap(({ label, groups }) => {
    if (!label && track.closed) return [];
    const to = label?.text ?? fresh();
    return groups.flatMap((group) => movesOf(group, to));
  });
  const moves = allowed(contents, wanted);
  return proposalOf(
    contents,
    moves,
    `${counted(identities.length, 'group')}, moving ${counted(moves.length, 'segment')}`,
  );
}
