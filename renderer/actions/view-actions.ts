import { span, support } from '#app/annotation/time.ts';
import type { Theme } from '#app/api.ts';
import { markedSpan, useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { now } from '../player/transport.ts';
import { startSearch } from '../segments/search-state.ts';
import { showOverlay } from '../shell/overlay.ts';
import { usePreferences, type Preferences } from '../shell/preferences.ts';
import { clamp, panBy, useView, xOf, zoomAbout, zoomTo } from '../timeline/view.ts';
import { defineActions, hasRecording, hasSelection, type Action } from './action.ts';

type Plan = Omit<Action, 'id'>;

function toggle(name: string, setting: 'filmstrip' | 'waveform' | 'spectrogram' | 'boxes' | 'snap'): Plan {
  const isOn = (): boolean => usePreferences.getState()[setting];
  return { name, isOn, run: () => usePreferences.setState({ [setting]: !isOn() }) };
}

function theme(name: string, value: Theme): Plan {
  return {
    name,
    isOn: () => usePreferences.getState().theme === value,
    run: () => usePreferences.setState({ theme: value }),
  };
}

function panel(value: Preferences['panel'], key: string): Plan {
  return {
    name: `${value} panel`,
    key,
    scope: 'everywhere',
    applies: hasRecording,
    run: () => usePreferences.setState({ panel: value }),
  };
}

/** About the playhead if it is in view, else about the middle. */
function zoom(factor: number): void {
  const view = useView.getState();
  const x = xOf(view, now());
  zoomAbout(x >= 0 && x <= view.width ? x : view.width / 2, factor);
}

function stepPanel(direction: 1 | -1): void {
  const panels = [...document.querySelectorAll<HTMLElement>('[data-panel]')];
  const at = panels.findIndex((each) => each.contains(document.activeElement));
  const next = panels.at((at + direction) % panels.length);
  (next?.matches('[tabindex]')
    ? next
    : (next?.querySelector<HTMLElement>('[role=grid], [role=listbox]') ??
      next?.querySelector<HTMLElement>('button:enabled:not([tabindex="-1"])'))
  )?.focus();
}

function magnifying(name: string, key: string, factor: number): Plan {
  const run = (): void =>
    usePlayer.setState(({ peaks }) => ({
      peaks: peaks && { ...peaks, gain: clamp((peaks.gain ?? 1) * factor, 1 / 16, 64) },
    }));
  return { name, key, applies: () => usePlayer.getState().peaks !== null, run };
}

const moving = { repeats: true, applies: hasRecording };

export const VIEW_ACTIONS = defineActions({
  zoomIn: { name: 'Zoom in', key: '=', ...moving, run: () => zoom(1.6) },
  zoomOut: { name: 'Zoom out', key: '-', ...moving, run: () => zoom(1 / 1.6) },
  zoomSelection: {
    name: 'Zoom to the selection',
    key: 'Z',
    applies: () => hasSelection() || markedSpan() !== null,
    run: () => zoomTo(markedSpan() ?? support(useWorkspace.getState().selection, Infinity)[0]),
  },
  zoomAll: {
    name: 'Show the whole recording',
    key: 'Shift+Z',
    ...moving,
    run: () => zoomTo(span(0, useView.getState().length)),
  },
  pageBack: { name: 'Pan back', key: 'PageUp', ...moving, run: () => panBy(-0.8 * useView.getState().width) },
  pageAhead: { name: 'Pan ahead', key: 'PageDown', ...moving, run: () => panBy(0.8 * useView.getState().width) },
  taller: magnifying('Taller waveform', 'Shift+Up', 2),
  flatter: magnifying('Flatter waveform', 'Shift+Down', 1 / 2),
  filmstrip: toggle('Filmstrip', 'filmstrip'),
  waveform: toggle('Waveform', 'waveform'),
  spectrogram: { ...toggle('Spectrogram', 'spectrogram'), key: 'W' },
  boxes: toggle('Face boxes', 'boxes'),
  snap: toggle('Snap while dragging', 'snap'),
  review: panel('Review', 'Ctrl+1'),
  people: panel('People', 'Ctrl+2'),
  links: panel('Links', 'Ctrl+3'),
  segments: panel('Segments', 'Ctrl+4'),
  labels: panel('Labels', 'Ctrl+5'),
  history: panel('History', 'Ctrl+6'),
  scores: panel('Scores', 'Ctrl+7'),
  affect: panel('Affect', 'Ctrl+8'),
  summary: panel('Summary', 'Ctrl+9'),
  nextPanel: { name: 'Focus the next panel', key: 'F6', scope: 'everywhere', run: () => stepPanel(1) },
  previousPanel: { name: 'Focus the previous panel', key: 'Shift+F6', scope: 'everywhere', run: () => stepPanel(-1) },
  systemTheme: theme('Theme of the system', 'system'),
  lightTheme: theme('Light theme', 'light'),
  darkTheme: theme('Dark theme', 'dark'),
  find: { name: 'Find', key: 'Ctrl+F', scope: 'everywhere', applies: hasRecording, run: () => startSearch(false) },
  replace: {
    name: 'Find and replace',
    key: 'Ctrl+H',
    scope: 'everywhere',
    applies: hasRecording,
    run: () => startSearch(true),
  },
  palette: { name: 'Command palette', key: 'Ctrl+K', scope: 'everywhere', run: () => showOverlay('palette') },
  keySheet: { name: 'Keys', key: '?', run: () => showOverlay('keys') },
});
