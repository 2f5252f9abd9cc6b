import { fromSeconds } from '#app/annotation/time.ts';
import { playSelection } from '../editing/navigation.ts';
import { markedSpan, useWorkspace } from '../editing/workspace.ts';
import { chooseSound } from '../player/choose-sound.ts';
import { askWhereToGo, goTo, stepFrame, stepRate } from '../player/going.ts';
import { usePlayer } from '../player/player-state.ts';
import { isReady, now, pause, play, setRate } from '../player/transport.ts';
import { useView } from '../timeline/view.ts';
import { defineActions, hasRecording, hasSelection } from './action.ts';

const JUMP = fromSeconds(1);

/** Starts at normal speed in a direction, and doubles it with each further press. */
function shuttle(direction: 1 | -1): void {
  const { playing, rate } = usePlayer.getState();
  const isUnderWay = playing && Math.sign(rate) === direction;
  setRate(direction * (isUnderWay ? Math.min(4, Math.max(1, 2 * Math.abs(rate))) : 1));
  if (direction > 0) play();
}

const canJump = (): boolean => hasRecording() && !hasSelection() && !markedSpan();

export const PLAYBACK_ACTIONS = defineActions({
  play: {
    name: 'Play or pause',
    key: 'Space',
    applies: isReady,
    run: () => (usePlayer.getState().playing ? pause() : play()),
  },
  playSelection: {
    name: 'Play the selection',
    key: 'Shift+Space',
    applies: () => isReady() && (hasSelection() || markedSpan() !== null),
    run: playSelection,
  },
  loop: {
    name: 'Loop',
    key: 'R',
    applies: hasRecording,
    isOn: () => usePlayer.getState().loop,
    run: () => usePlayer.setState(({ loop }) => ({ loop: !loop })),
  },
  reverse: { name: 'Shuttle backwards', key: 'J', applies: isReady, run: () => shuttle(-1) },
  stop: {
    name: 'Stop, and return to normal speed',
    key: 'K',
    applies: isReady,
    run() {
      pause();
      setRate(1);
    },
  },
  forward: { name: 'Shuttle forwards', key: 'L', applies: isReady, run: () => shuttle(1) },
  slower: { name: 'Slower', key: '<', applies: isReady, run: () => stepRate(-1) },
  faster: { name: 'Faster', key: '>', applies: isReady, run: () => stepRate(1) },
  previousFrame: { name: 'Previous frame', key: ',', repeats: true, applies: hasRecording, run: () => stepFrame(-1) },
  nextFrame: { name: 'Next frame', key: '.', repeats: true, applies: hasRecording, run: () => stepFrame(1) },
  back: {
    name: 'Back a second (nothing selected)',
    key: 'Left',
    repeats: true,
    applies: canJump,
    run: () => goTo(now() - JUMP),
  },
  ahead: {
    name: 'Ahead a second (nothing selected)',
    key: 'Right',
    repeats: true,
    applies: canJump,
    run: () => goTo(now() + JUMP),
  },
  start: { name: 'Go to the start', key: 'Home', applies: hasRecording, run: () => goTo(0) },
  end: { name: 'Go to the end', key: 'End', applies: hasRecording, run: () => goTo(useView.getState().length) },
  goTo: { name: 'Go to a time or frame…', key: 'G', applies: hasRecording, run: askWhereToGo },
  listen: {
    name: 'Choose the sound stream and channel…',
    applies: () =>
      usePlayer.getState().listening !== null && Boolean(useWorkspace.getState().recording?.media?.sounds.length),
    run: chooseSound,
  },
});
