import { vocabularyOf } from '../annotation/contents.ts';
import { isMachineLabel } from '../annotation/label-edits.ts';
import type { Segment } from '../annotation/segment.ts';
import { overlap } from '../annotation/time.ts';
import type { Label } from '../annotation/track.ts';
import type { Belief } from './beliefs.ts';
import { areApart } from './cast.ts';
import { secondsOf } from './evidence.ts';
import { byTypicality } from './groups.ts';
import { WORTH_ASKING, type Lead } from './lead.ts';
import { isPinned } from './moves.ts';
import type { Study } from './study.ts';

/** The chance that a segment is wrong, where nothing says more. */
export const USUAL_DOUBT = 0.05;

/** "Same person?" and "Who is this?" for one track. */
export function identityLeads(study: Study): Lead[] {
  if (study.track.locked) return [];
  const { beliefs, twins } = study.beliefs;
  const judged = new Set(beliefs.flatMap(({ group }) => group.members.map(({ segment }) => segment)));
  const unjudged = study.segments.filter((each) => each.label === '' || (!each.checked && !judged.has(each)));
  return [
    ...[...Map.groupBy(beliefs, ({ group }) => group.label).values()].flatMap((own) => mergeLead(study, own)),
    ...twins.flatMap(({ label, other, chance }) => {
      const seconds = Math.min(...[label, other].map((each) => totalSeconds(study.segmentsOf(each))));
      return sameLead(study, label, other, chance * seconds);
    }),
    ...beliefs.flatMap((belief) => (belief.group.label === '' ? [] : groupLead(study, belief))),
    ...unjudged.map((segment) => {
      // Speech that a person has just confirmed is waiting for its speaker.
      const gain = segment.label === '' ? secondsOf(segment) : USUAL_DOUBT * secondsOf(segment);
      const belief =
        segment.label === '' && beliefs.find(({ group }) => group.members.some((each) => each.segment === segment));
      return whoLead(study, segment, Math.max(WORTH_ASKING, gain), belief ? belief.chances : []);
    }),
  ];
}

export function totalSeconds(segments: readonly Segment[]): number {
  return segments.reduce((sum, segment) => sum + secondsOf(segment), 0);
}

/** For a label that may be wholly another's. */
function mergeLead(study: Study, own: readonly Belief[]): Lead[] {
  const label = vocabularyOf(study.contents, study.track.id).find(({ text }) => text === own[0].group.label);
  if (!label || isPinned(study.contents, label) || study.segmentsOf(label).some(({ checked }) => checked)) return [];
  const rival = own[0].chances.find(({ identity }) => identity.label && identity.label.id !== label.id);
  if (!rival) return [];
  const home = own[0].chances[0].identity;
  const seconds = own.reduce(
    (sum, { group, chances }) => sum + (chances[0].identity === home ? 1 : -1) * group.seconds,
    0,
  );
  // One key settles what "who" would need a proposal to finish.
  return sameLead(study, label, rival.identity.label!, (rival.chance > 0.5 ? 1.01 : 0) * own[0].doubt * seconds);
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

function groupLead(study: Study, { group, chances, doubt }: Belief): Lead[] {
  const gain = doubt * group.seconds;
  return gain < WORTH_ASKING ? [] : [whoLead(study, byTypicality(group)[0], gain, chances)];
}

function whoLead(study: Study, sample: Segment, gain: number, chances: Belief['chances']): Lead {
  const asked = { key: `who ${sample.id}`, gain };
  const pose: Lead['pose'] = () => {
    const chanceOf = (label: Label): number =>
      chances.find(({ identity }) => identity.label?.id === label.id)?.chance ??
      (label.text === sample.label ? 1e-3 : 0);
    const isBusy = (label: Label): boolean =>
      label.text !== sample.label && study.segmentsOf(label).some((each) => each.checked && overlap(each, sample) > 0);
    const candidates = vocabularyOf(study.contents, study.track.id)
      .filter((label) => !isBusy(label))
      .sort((first, second) => chanceOf(second) - chanceOf(first))
      .map((label) => ({ label, example: study.surestOf(label).find((each) => each !== sample) ?? null }));
    return { ...asked, kind: 'who', sample, candidates };
  };
  return { ...asked, pose };
}
