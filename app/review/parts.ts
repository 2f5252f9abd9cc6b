import { vocabularyOf, type Contents } from '../annotation/contents.ts';
import type { Label, Track } from '../annotation/track.ts';
import type { Group } from './groups.ts';
import { isPinned } from './moves.ts';
import { bundleOf, type Bundle } from './odds.ts';
import { combined } from './profiles.ts';

/** The core of a label, or a group that does not belong with the core of its label. */
export interface Part extends Bundle {
  /** Of a core. */
  readonly label: Label | undefined;
  /** Whether a person's work holds it to its label. */
  readonly isFixed: boolean;
}

export function joined(one: Bundle, other: Bundle): Bundle {
  return bundleOf([...one.groups, ...other.groups], combined([one.profile, other.profile]));
}

/** A core grows from a label's checked groups, or else its largest, and takes in those for which `stays` holds. */
export function partsOf(
  contents: Contents,
  track: Track,
  groups: readonly Group[],
  stays: (group: Bundle, core: Bundle) => boolean,
): Part[] {
  const labels = new Map(vocabularyOf(contents, track.id).map((label) => [label.text, label]));
  const witnesses = Map.groupBy(
    groups.filter(({ checked, label }) => checked && label !== ''),
    ({ mode }) => mode,
  );
  const isClaimed = (group: Group): boolean => witnesses.has(group.mode);
  const rank = (group: Group): number => (group.checked ? 0 : isClaimed(group) ? 1 : 2);
  const ordered = groups.toSorted((first, second) => rank(first) - rank(second) || second.seconds - first.seconds);

  return [...Map.groupBy(ordered, ({ label }) => label)].flatMap(([text, own]) => {
    const label = labels.get(text);
    const parts: Part[] = [];
    let core: Bundle | undefined;
    for (const group of own) {
      const bundle = bundleOf([group]);
      const isHeld = group.checked || (isClaimed(group) ? group.witness === text : !core || stays(bundle, core));
      if (label && isHeld) core = core ? joined(core, bundle) : bundle;
      else parts.push({ ...bundle, label: undefined, isFixed: false });
    }
    if (!core || !label) return parts;
    return [{ ...core, label, isFixed: core.groups[0].checked || isPinned(contents, label) }, ...parts];
  });
}
