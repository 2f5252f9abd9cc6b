import { Headphones, Pause, Play, Repeat, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { frameAt } from '#app/annotation/frames.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { PLAYBACK_ACTIONS as actions } from '../actions/playback-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { showActionMenu } from '../controls/PopupMenu.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { channelName } from './choose-sound.ts';
import { RATES } from './going.ts';
import { usePlayer, usePlayhead } from './player-state.ts';
import { setRate } from './transport.ts';

const RATE_MENU = [
  RATES.map((rate) => ({
    id: `${rate}`,
    name: `${rate}×`,
    isOn: () => usePlayer.getState().rate === rate,
    run: () => setRate(rate),
  })),
];

export function TransportBar(): ReactNode {
  const [playing, rate, listening] = usePlayer(
    useShallow((state) => [state.playing, state.rate, state.listening] as const),
  );
  const channels = useWorkspace(({ recording }) => recording?.media?.sounds[listening?.stream ?? 0]?.channels ?? 0);
  const channel = listening?.channel ?? null;
  return (
    <div className="transport">
      <ActionButton action={actions.previousFrame} icon={StepBack} />
      <ActionButton action={actions.play} icon={playing ? Pause : Play} />
      <ActionButton action={actions.nextFrame} icon={StepForward} />
      <ActionButton action={actions.goTo} text={<Clock />} />
      <FrameNumber />
      <ActionButton action={actions.loop} icon={Repeat} />
      <button className="tool" title="Speed" onClick={(event) => showActionMenu(event, RATE_MENU)}>
        {rate}×
      </button>
      <ActionButton
        action={actions.listen}
        icon={Headphones}
        text={channel !== null && channelName(channel, channels)}
      />
    </div>
  );
}

function Clock(): ReactNode {
  return <span className="clock">{usePlayhead(({ time }) => formatTime(time, 3, 'always'))}</span>;
}

function FrameNumber(): ReactNode {
  const frames = usePlayer((state) => state.frames);
  const frame = usePlayhead(({ shown }) => (frames && shown !== null ? frameAt(frames, shown) : null));
  const hasPicture = useWorkspace(({ recording }) => Boolean(recording?.media?.picture));
  const isCounting = usePlayer(({ status }) => status.is === 'ready') && hasPicture && !frames;
  return (
    <span className="frame-number muted spring clipped" aria-busy={isCounting}>
      {isCounting ? 'Counting frames…' : frame !== null && `frame ${frame}`}
    </span>
  );
}
