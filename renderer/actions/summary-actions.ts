import { summaryTrack } from '#app/analysers/saliency/summary/summary-track.ts';
import { weightsOf } from '#app/analysers/saliency/tracks.ts';
import { request } from '../bridge.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { isUnderWay, useLibrary } from '../library/library-state.ts';
import { isReady } from '../player/transport.ts';
import { togglePreview } from '../summary/preview.ts';
import {
  chooseTranscript,
  exportEdl,
  findSaliency,
  fusedTrack,
  makeSummary,
  renderSummary,
  setWeights,
} from '../summary/summarising.ts';
import { useSummary, useWishes } from '../summary/summary-state.ts';
import { defineActions } from './action.ts';

function hasMedia(): boolean {
  const { recording } = useWorkspace.getState();
  return !!recording?.media && !recording.missing;
}

function hasPieces(): boolean {
  const { contents } = useWorkspace.getState();
  const track = summaryTrack(contents);
  return !!track && contents.timelines.has(track.id);
}

const canAnalyse = (): boolean =>
  hasMedia() && !isUnderWay(useLibrary.getState().jobs.get(useWorkspace.getState().recording!.id));
const isRendering = (): boolean => useSummary.getState().rendered !== null;

export const SUMMARY_ACTIONS = defineActions({
  findSaliency: { name: 'Find saliency', applies: canAnalyse, run: () => findSaliency() },
  chooseTranscript: { name: 'Find saliency with the words of a track…', applies: canAnalyse, run: chooseTranscript },
  fuseAgain: {
    name: 'Fuse the saliency curves again',
    applies: () => !!fusedTrack(),
    run: () => setWeights(weightsOf(fusedTrack())),
  },
  saliencyMap: {
    name: 'Saliency map',
    key: 'Shift+M',
    applies: () => hasMedia() && !!useWorkspace.getState().recording!.media!.picture,
    isOn: () => useSummary.getState().showsMap,
    run: () => useSummary.setState(({ showsMap }) => ({ showsMap: !showsMap })),
  },
  makeSummary: { name: 'Make the summary', applies: () => hasMedia() && !!fusedTrack()?.curve, run: makeSummary },
  spareSentences: {
    name: 'Keep sentences whole in a summary',
    isOn: () => useWishes.getState().sparesSentences,
    run: () => useWishes.setState(({ sparesSentences }) => ({ sparesSentences: !sparesSentences })),
  },
  previewSummary: {
    name: 'Preview the summary',
    key: 'Shift+P',
    applies: () => hasPieces() && isReady(),
    isOn: () => useSummary.getState().isPreviewing,
    run: togglePreview,
  },
  renderSummary: {
    name: 'Render the summary…',
    applies: () => hasPieces() && hasMedia() && !isRendering(),
    run: renderSummary,
  },
  stopRendering: { name: 'Stop rendering', applies: isRendering, run: () => request('stopRendering') },
  exportEdl: { name: 'Export the summary as an EDL…', applies: hasPieces, run: exportEdl },
});
