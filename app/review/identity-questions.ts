import { vocabularyOf } from '../annotation/contents.ts';
import { isMachineLabel } from '../annotation/label-edits.ts';
import type { Segment } from '../annotation/segment.ts';
import type { Label } from '../annotation/track.ts';
import type { Belief } from './beliefs.ts';
import { areApart } from './cast.ts';
import { secondsOf } from './seconds.ts';
import { byTypicality } from './groups.ts';
import { WORTH_ASKING, type Lead } from './lead.ts';
import { isPinned } from './moves.ts';
import { areAtOnce } from './meetings.ts';
import type { Study } from './study.ts';

/** The chance that a segment is wrong, where nothing says more. */
const USUAL_DOUBT = 0.05;

/** "Same person?" and "Who is this?" for one track. */
export function identityLeads(study: Study): Lead[] {
  if (study.track.locked) return [];
  const { wholes, pieces } = study.beliefs;
  const beliefOf = new Map<Segment, Belief>();
  for (const whole of wholes) {
    for (const { members } of whole.bundle.groups) for (const { segment } of members) beliefOf.set(segment, whole);
  }
  const unjudged = study.segments.filter((each) => each.label === '' || (!each.checked && !beliefOf.has(each)));
  return [
    ...wholes.flatMap((whole) => wholeLeads(study, whole)),
    ...pieces.flatMap((piece) => {
      // One that has been offered and not taken is as good as in doubt.
      const isWaiting = piece.bundle.groups[0].label !== piece.identity.label?.text;
      return bundleLead(study, piece, isWaiting ? 1 : piece.doubt);
    }),
    ...unjudged.map((segment) => {
      const gain = (segment.label === '' ? 1 : USUAL_DOUBT) * secondsOf(segment);
      return whoLead(study, segment, Math.max(WORTH_ASKING, gain), beliefOf.get(segment));
    }),
  ];
}

function wholeLeads(study: Study, whole: Belief): Lead[] {
  const { identity, rivals, doubt } = whole;
  const { label, parts } = identity;
  if (!label) return bundleLead(study, whole, 1);
  const waiting = parts
    .slice(1)
    .flatMap((part) => (part.label ? sameLead(study, part.label, label, part.seconds) : []));
  const merges = rivals
    .slice(0, 3)
    .flatMap(({ identity: other, chance }) =>
      other.label ? sameLead(study, label, other.label, chance * Math.min(identity.seconds, other.seconds)) : [],
    );
  return [...waiting, ...merges, ...(identity.isFixed ? [] : bundleLead(study, whole, doubt))];
}

function sameLead(study: Study, one: Label, two: Label, gain: number): Lead[] {
  const { contents } = study;
  if (one.notPerson !== two.notPerson || areApart(contents, one, two)) return [];
  if ([one, two].every(({ text }) => !isMachineLabel(text))) return [];
  const isKept = !isMachineLabel(one.text) || (isPinned(contents, one) && !isPinned(contents, two));
  const [label, other] = isKept ? [two, one] : [one, two];
  const asked = { key: `same ${Math.min(one.id, two.id)} ${Math.max(one.id, two.id)}`, gain };
  const surest = (each: Label): Segment => study.surestOf(each)[0];
  return [
    { ...asked, pose: () => ({ ...asked, kind: 'same', label, other, sample: surest(label), example: surest(other) }) },
  ];
}

/** Asks about the most typical segment. The others follow by a proposal, which takes a second key. */
function bundleLead(study: Study, belief: Belief, doubt: number): Lead[] {
  const { groups, seconds, count } = belief.bundle;
  const gain = (doubt * seconds) / Math.min(2, count);
  if (gain < WORTH_ASKING || groups[0].checked) return [];
  return [whoLead(study, byTypicality(groups[0])[0], gain, belief)];
}

function whoLead(study: Study, sample: Segment, gain: number, belief: Belief | undefined): Lead {
  const asked = { key: `who ${sample.id}`, gain };
  const pose: Lead['pose'] = () => {
    const chances = belief ? [{ identity: belief.identity, chance: 1 - belief.doubt }, ...belief.rivals] : [];
    const chanceOf = (label: Label): number =>
      chances.find(({ identity }) => identity.label?.id === label.id)?.chance ??
      (label.text === sample.label ? 1e-3 : 0);
    const isBusy = (label: Label): boolean =>
      label.text !== sample.label && study.segmentsOf(label).some((each) => each.checked && areAtOnce(each, sample));
    // A label that is in doubt as a whole cannot be its own example.
    const isWhole = belief !== undefined && belief.bundle === belief.identity && belief.identity.label !== undefined;
    const exampleOf = (label: Label): Segment | null =>
      isWhole && label.text === sample.label ? null : (study.surestOf(label).find((each) => each !== sample) ?? null);
    const candidates = vocabularyOf(study.contents, study.track.id)
      .filter((label) => !isBusy(label))
      .sort((first, second) => chanceOf(second) - chanceOf(first))
      .map((label) => ({ label, example: exampleOf(label) }));
    return { ...asked, kind: 'who', sample, candidates };
  };
  return { ...asked, pose };
}
