import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { askWhichSource, clearPaint, stepBrush, togglePainting } from '../sources/correcting.ts';
import { cancelLabour, exportSources, findSoundSource } from '../sources/labour.ts';
import { sourcesTrack, useSources } from '../sources/sources-state.ts';
import { defineActions, type Action } from './action.ts';

const hasSources = (): boolean => sourcesTrack() !== undefined;
const isPainting = (): boolean => hasSources() && useSources.getState().painting !== null;

function canLabour(): boolean {
  const media = useWorkspace.getState().recording?.media;
  return Boolean(
    media?.picture && media.sounds.length > 0 && usePlayer.getState().listening && !useSources.getState().labour,
  );
}

function showing(name: string, key: string, view: 'mask' | 'coherence'): Omit<Action, 'id'> {
  const isOn = (): boolean => useSources.getState().view === view;
  const run = (): void => useSources.setState(isOn() ? { view: 'picture', painting: null } : { view });
  return { name, key, applies: hasSources, isOn, run };
}

function painting(kind: 'object' | 'background', key: string): Omit<Action, 'id'> {
  const isOn = (): boolean => useSources.getState().painting === kind;
  return { name: `Paint ${kind}`, key, applies: hasSources, isOn, run: () => togglePainting(kind) };
}

export const SOURCE_ACTIONS = defineActions({
  findSource: { name: 'Find the sound source', key: 'F', applies: canLabour, run: findSoundSource },
  cancelSources: {
    name: 'Cancel the work on sound sources',
    applies: () => useSources.getState().labour !== null,
    run: cancelLabour,
  },
  showMask: showing('Show the mask', 'Shift+K', 'mask'),
  showCoherence: showing('Show the coherence map', 'Shift+H', 'coherence'),
  keepSource: { name: 'Keep one source…', key: 'Shift+F', applies: hasSources, run: askWhichSource },
  paintObject: painting('object', 'Shift+O'),
  paintBackground: painting('background', 'Shift+X'),
  smallerBrush: { name: 'Smaller brush', key: '{', applies: isPainting, run: () => stepBrush(-1) },
  largerBrush: { name: 'Larger brush', key: '}', applies: isPainting, run: () => stepBrush(1) },
  clearPaint: { name: 'Clear the paint here', applies: hasSources, run: clearPaint },
  exportCutOut: {
    name: 'Export the cut-out video…',
    applies: () => hasSources() && canLabour(),
    run: () => exportSources('cutOut'),
  },
  exportMask: {
    name: 'Export the mask…',
    applies: () => hasSources() && canLabour(),
    run: () => exportSources('mask'),
  },
});
