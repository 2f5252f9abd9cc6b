import { trackOf } from '#app/annotation/contents.ts';
import { Draft } from '#app/annotation/draft.ts';
import { relabel } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { castOf, characterOf } from '#app/review/cast.ts';
import { recogniseAs, ruleOut, unite } from '#app/review/people-edits.ts';
import type { Answer, Proposal } from '#app/review/reviewing.ts';
import { reject } from '#app/teaching/proposals.ts';
import { edit } from '../editing/saving.ts';
import { select } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { refresh } from './following.ts';
import { useReview, type Suggestion } from './review-state.ts';

const STEP_NAMES = {
  same: 'Answer “Same person?”',
  who: 'Answer “Who is this?”',
  link: 'Answer “Their voice?”',
  speech: 'Answer “Missed speech?”',
};

export function answer(given: Answer): void {
  const { reviewer, question } = useReview.getState();
  if (!reviewer || !question) return;
  if (question.kind === 'taught') settleProposal(question.sample, given);
  else if (question.kind === 'known') settleSuggestion(question, given === 'yes');
  else edit(STEP_NAMES[question.kind], (contents) => reviewer.answer(contents, question, given));
  refresh();
}

function settleProposal(proposal: Segment, given: Answer): void {
  useReview.setState({ unanswered: undefined });
  const label = typeof given === 'object' ? given.label : proposal.label;
  if (given !== 'no') edit(`Accept as “${label}”`, (contents) => relabel(contents, [proposal], label));
  else edit(`Reject “${label}”`, (contents) => reject(contents, trackOf(contents, proposal.trackId)!, proposal));
}

export function settleSuggestion({ labelId, name, personId }: Suggestion, isRight: boolean): void {
  edit(isRight ? `Recognise “${name}”` : `Rule out “${name}”`, (contents) => {
    const [character, label] = [characterOf(contents, { id: labelId })!, new Draft(contents).label({ id: labelId })];
    if (!isRight) return ruleOut(label, { role: 'people', text: name });
    const namesake = castOf(contents).find((each) => each.isNamed && each.name === name);
    return namesake ? unite(contents, character, namesake) : recogniseAs(contents, character, name, personId);
  });
}

export function skip(): void {
  useReview.setState(({ skipped, question }) => ({ skipped: new Set(skipped).add(question?.key ?? '') }));
  refresh();
}

export function askSkippedAgain(): void {
  useReview.setState({ skipped: new Set() });
  refresh();
}

export function accept({ summary, changes }: Proposal): void {
  if (!edit(`Accept “${summary}”`, () => changes)) return;
  select([]);
  useReview.setState({ isPreviewing: false });
  refresh();
  notify(`Done: ${summary}. Undo takes it back.`, 'news');
}
