import type { Track } from '#app/annotation/track.ts';
import { markEmpty, unmarkEmpty } from '#app/teaching/proposals.ts';
import { request } from '../bridge.ts';
import { edit } from '../editing/saving.ts';
import { activeTrack, markedSpan, useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { showTalkingHead } from '../talking-head/HeadDialog.tsx';
import { askToAlign } from '../teaching/AlignDialog.tsx';
import { showModel } from '../teaching/ModelDialog.tsx';
import { askToTeach } from '../teaching/TeachDialog.tsx';
import { useTeaching } from '../teaching/teaching-state.ts';
import { goToProposals, saveModel } from '../teaching/teaching.ts';
import { defineActions, hasProject, hasTrack, type Action } from './action.ts';

const isIdle = (): boolean => useTeaching.getState().activity === null;
const hasModel = (): boolean => hasProject() && useTeaching.getState().card !== null;

/** The open recording's track that is under review, or that the model was taught from. */
function taughtTrack(): Track | undefined {
  const { track, card } = useTeaching.getState();
  return useWorkspace.getState().contents.tracks.find(({ name }) => name === (track ?? card?.track));
}

function onStretch(name: string, plan: typeof markEmpty): Pick<Action, 'applies' | 'run'> {
  return {
    applies: () => hasTrack() && !activeTrack()?.curve,
    run() {
      const stretch = markedSpan();
      if (!stretch) return notify('Mark where the stretch begins and ends first, or drag on the waveform.');
      if (edit(name, (contents) => plan(contents, activeTrack()!, stretch))) useWorkspace.setState({ marks: null });
    },
  };
}

export const TEACH_ACTIONS = defineActions({
  teach: {
    name: 'Teach from this track…',
    key: 'Ctrl+T',
    applies: () => hasTrack() && isIdle(),
    run: () => askToTeach(activeTrack()!),
  },
  teachAgain: {
    name: 'Teach again',
    key: 'Ctrl+Shift+T',
    applies: () => isIdle() && taughtTrack() !== undefined,
    run: () => askToTeach(taughtTrack()!, true),
  },
  markEmpty: { name: 'Mark the stretch as empty', key: '0', ...onStretch('Mark as empty', markEmpty) },
  unmarkEmpty: {
    name: 'Mark the stretch as not known',
    ...onStretch('Mark as not known', (_, track, stretch) => unmarkEmpty(track, stretch)),
  },
  showModel: {
    name: 'Propose with the model…',
    applies: () => hasModel() && isIdle(),
    run: () => showModel({ card: useTeaching.getState().card!, notes: [] }),
  },
  alignText: {
    name: 'Align this track’s text…',
    applies: () => hasTrack() && !activeTrack()?.curve && isIdle(),
    run: () => askToAlign(activeTrack()!),
  },
  showTalkingHead: {
    name: 'Show the talking head…',
    applies: () => hasTrack() && isIdle() && useTeaching.getState().card?.report.kind === 'motion',
    run: showTalkingHead,
  },
  nextProposals: {
    name: 'Next recording with proposals',
    key: 'Shift+Y',
    applies: () => hasTrack() || useTeaching.getState().track !== null,
    run: () => goToProposals(useTeaching.getState().track ?? activeTrack()!.name),
  },
  cancelTeaching: {
    name: 'Stop teaching or proposing',
    applies: () => !isIdle(),
    run: () => request('cancelTeaching'),
  },
  openModel: {
    name: 'Open a model…',
    applies: () => hasProject() && isIdle(),
    async run() {
      const card = await request('openModel');
      if (!card) return;
      useTeaching.setState({ card });
      showModel({ card, notes: [] });
    },
  },
  saveModel: { name: 'Save the model…', applies: hasModel, run: saveModel },
});
