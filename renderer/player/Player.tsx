import { AudioLines, TriangleAlert } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { labelOf, timelineOf } from '#app/annotation/contents.ts';
import { PROJECT_ACTIONS } from '../actions/project-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { usePreferences } from '../shell/preferences.ts';
import { SaliencyOverlay } from '../summary/SaliencyOverlay.tsx';
import { SourceBar } from '../sources/SourceBar.tsx';
import { SourceLayer } from '../sources/SourceLayer.tsx';
import { Boxes } from './Boxes.tsx';
import { mediaElement } from './media-element.ts';
import { usePlayer, usePlayhead } from './player-state.ts';
import './player.css';
import { TransportBar } from './TransportBar.tsx';

export function Player(): ReactNode {
  const [width, height] = useWorkspace(
    useShallow(({ recording }) => [recording?.media?.picture?.width, recording?.media?.picture?.height]),
  );
  const isReady = usePlayer(({ status }) => status.is === 'ready');
  const showsBoxes = usePreferences(({ boxes }) => boxes);
  const hold = useCallback((screen: HTMLElement | null) => screen?.prepend(mediaElement().root), []);
  return (
    <section className="player" aria-label="Player" data-panel>
      <div className="stage">
        <div
          ref={hold}
          className="screen"
          hidden={!width || !isReady}
          style={{ '--aspect': `${width} / ${height}` } as React.CSSProperties}
        >
          <SaliencyOverlay />
          {showsBoxes && <Boxes />}
          <SourceLayer />
        </div>
        {isReady ? !width && <SoundOnly /> : <NotPlaying />}
      </div>
      <Damage />
      <SourceBar />
      <TransportBar />
    </section>
  );
}

function Damage(): ReactNode {
  const damage = usePlayer(({ peaks }) => peaks?.damage);
  if (!damage) return null;
  return (
    <p className="damage" role="note">
      <TriangleAlert size={13} className="problem" /> {damage}
    </p>
  );
}

/** With no picture, the stage shows what the active track says at the playhead. */
function SoundOnly(): ReactNode {
  const [contents, trackId] = useWorkspace(useShallow((state) => [state.contents, state.trackId] as const));
  const heard = usePlayhead(useShallow(({ time }) => (trackId === null ? [] : timelineOf(contents, trackId).at(time))));
  return (
    <div className="sound-only">
      <AudioLines size={36} role="img" aria-label="Sound only" />
      {heard.map(({ id, trackId, label }) => (
        <p key={id} dir="auto">
          <Swatch label={labelOf(contents, trackId, label)} /> {label}
        </p>
      ))}
    </div>
  );
}

function NotPlaying(): ReactNode {
  const [status, recording] = [usePlayer((state) => state.status), useWorkspace((state) => state.recording)];
  if (status.is === 'loading' && status.share === null) return null;
  return (
    <div className="empty">
      {status.is === 'loading' ? (
        <>
          <p>Making a copy that can be played. This happens once.</p>
          <progress value={status.share!} aria-label="Making a playable copy" />
        </>
      ) : status.is === 'failed' ? (
        <p role="alert">{status.reason}</p>
      ) : recording?.missing ? (
        <>
          <p>{recording.media?.path} is no longer there. Its annotations are safe.</p>
          <ActionButton action={PROJECT_ACTIONS.findMedia} text="Find moved media…" look="plain" />
        </>
      ) : (
        <>
          <p>Add a sound or video file named “{recording?.id}” to play these annotations.</p>
          <ActionButton action={PROJECT_ACTIONS.addMedia} text="Add recordings…" look="plain" />
        </>
      )}
    </div>
  );
}
