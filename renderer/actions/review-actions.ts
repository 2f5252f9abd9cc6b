import { select } from '../editing/workspace.ts';
import { accept, answer, skip } from '../review/answering.ts';
import { presentExample, presentQuestion } from '../review/asking.ts';
import { declineProposal } from '../review/following.ts';
import { useReview } from '../review/review-state.ts';
import { defineActions } from './action.ts';

const isAsking = (): boolean => useReview.getState().question !== null && !useReview.getState().isPreviewing;
const hasProposal = (): boolean => useReview.getState().proposal !== null;

export const REVIEW_ACTIONS = defineActions({
  yes: { name: 'Answer yes', key: 'Y', applies: isAsking, run: () => answer('yes') },
  no: { name: 'Answer no (while a question is asked)', key: 'N', applies: isAsking, run: () => answer('no') },
  skip: { name: 'Skip the question', key: 'U', applies: isAsking, run: skip },
  playQuestion: { name: 'Play what is asked about', key: 'H', applies: isAsking, run: presentQuestion },
  playExample: { name: 'Play the sure example', key: 'X', applies: isAsking, run: presentExample },
  acceptProposal: {
    name: 'Accept the proposal',
    key: 'A',
    applies: hasProposal,
    run: () => accept(useReview.getState().proposal!),
  },
  previewProposal: {
    name: 'Preview the proposal',
    key: 'V',
    applies: hasProposal,
    isOn: () => useReview.getState().isPreviewing,
    run() {
      select([]);
      useReview.setState(({ isPreviewing }) => ({ isPreviewing: !isPreviewing }));
    },
  },
  declineProposal: { name: 'Decline the proposal', key: 'Shift+A', applies: hasProposal, run: declineProposal },
});
