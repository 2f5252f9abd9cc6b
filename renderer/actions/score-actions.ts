import { activeTrack } from '../editing/workspace.ts';
import { askAnnotator, openOwnCopy } from '../scores/annotator.ts';
import { useScores } from '../scores/scores-state.ts';
import { stepDifference, takeSide } from '../scores/settling.ts';
import { defineActions, hasTrack } from './action.ts';

const isComparing = (): boolean => useScores.getState().comparison !== null;
const hasDifference = (): boolean => isComparing() && useScores.getState().current !== null;

export const SCORE_ACTIONS = defineActions({
  annotator: { name: 'Set your name as annotator…', run: askAnnotator },
  ownCopy: { name: 'Work on your own copy of the track', applies: hasTrack, run: () => openOwnCopy(activeTrack()!) },
  nextDifference: {
    name: 'Next difference',
    key: 'D',
    repeats: true,
    applies: isComparing,
    run: () => stepDifference(1),
  },
  previousDifference: {
    name: 'Previous difference',
    key: 'Shift+D',
    repeats: true,
    applies: isComparing,
    run: () => stepDifference(-1),
  },
  takeFirst: { name: 'Take side A into the final track', key: 'Q', applies: hasDifference, run: () => takeSide(0) },
  takeSecond: { name: 'Take side B into the final track', key: 'E', applies: hasDifference, run: () => takeSide(1) },
});
