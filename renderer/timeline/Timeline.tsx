import { Magnet, Plus, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { timelineOf } from '#app/annotation/contents.ts';
import { PROJECT_ACTIONS } from '../actions/project-actions.ts';
import { SEGMENT_ACTIONS } from '../actions/segment-actions.ts';
import { TRACK_ACTIONS } from '../actions/track-actions.ts';
import { VIEW_ACTIONS } from '../actions/view-actions.ts';
import { MeanLanes } from '../affect/MeanLanes.tsx';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { isUnderWay, useLibrary } from '../library/library-state.ts';
import { DifferenceLane } from '../scores/DifferenceLane.tsx';
import { usePreferences } from '../shell/preferences.ts';
import { Filmstrip } from './Filmstrip.tsx';
import { Lanes } from './Lanes.tsx';
import { Marks } from './Marks.tsx';
import { Overview } from './Overview.tsx';
import { Ruler } from './Ruler.tsx';
import { Spectrogram } from './Spectrogram.tsx';
import './timeline.css';
import { extendView, panBy, resizeView, zoomAbout } from './view.ts';
import { Waveform } from './Waveform.tsx';

/** A notch of a mouse wheel, 100 pixels, zooms by about a third. */
const ZOOM_PER_PIXEL = 0.003;

export function Timeline(): ReactNode {
  const [section, ruler] = [useRef<HTMLElement>(null), useRef<HTMLDivElement>(null)];
  const shown = usePreferences(
    useShallow(({ filmstrip, waveform, spectrogram }) => ({ filmstrip, waveform, spectrogram })),
  );
  const media = useWorkspace(({ recording }) => recording?.media);
  const hasSound = Boolean(media?.sounds.length);
  const lastEnd = useWorkspace(({ contents }) =>
    Math.max(0, ...contents.tracks.map(({ id }) => timelineOf(contents, id).end)),
  );
  useEffect(() => extendView(lastEnd), [lastEnd]);

  useEffect(() => {
    const [element, strip] = [section.current!, ruler.current!];
    let left = 0;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      left = strip.getBoundingClientRect().left;
      resizeView(contentRect.width);
    });
    const onWheel = (event: WheelEvent): void => {
      const { deltaX, deltaY, clientX } = event;
      const isOnLanes = (event.target as Element).closest('.lanes') !== null;
      if (event.shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) panBy(deltaX || deltaY);
      else if (event.ctrlKey || event.metaKey || !isOnLanes)
        zoomAbout(Math.max(0, clientX - left), Math.exp(-deltaY * ZOOM_PER_PIXEL));
      else return;
      event.preventDefault();
    };
    observer.observe(strip);
    element.addEventListener('wheel', onWheel, { passive: false });
    element.focus();
    return () => {
      observer.disconnect();
      element.removeEventListener('wheel', onWheel);
    };
  }, [section, ruler]);

  return (
    <section ref={section} id="timeline" className="timeline" aria-label="Timeline" tabIndex={0} data-panel>
      <div className="strip-name">Overview</div>
      <Overview />
      <div className="strip-name tools">
        <ActionButton action={TRACK_ACTIONS.newTrack} icon={Plus} text="Track" />
        <span className="spring" />
        <ActionButton action={VIEW_ACTIONS.snap} icon={Magnet} />
        <ActionButton action={VIEW_ACTIONS.zoomOut} icon={ZoomOut} />
        <ActionButton action={VIEW_ACTIONS.zoomIn} icon={ZoomIn} />
      </div>
      <div ref={ruler}>
        <Ruler />
      </div>
      {shown.filmstrip && media?.picture && (
        <Strip name="Picture">
          <Filmstrip />
        </Strip>
      )}
      {shown.waveform && hasSound && (
        <Strip name="Sound">
          <Waveform />
        </Strip>
      )}
      {shown.spectrogram && hasSound && (
        <Strip name="Spectrum, 0 to 8 kHz">
          <Spectrogram />
        </Strip>
      )}
      <Lanes />
      <DifferenceLane />
      <MeanLanes />
      <Marks />
      <NoTracks />
    </section>
  );
}

function Strip({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <div className="strip-name">{name}</div>
      {children}
    </>
  );
}

function NoTracks(): ReactNode {
  const [id, isEmpty, hasHidden] = useWorkspace(
    useShallow(
      ({ recording, loaded, contents: { tracks } }) =>
        [recording?.id, loaded && tracks.every(({ hidden }) => hidden), tracks.length > 0] as const,
    ),
  );
  const isBusy = useLibrary(({ jobs }) => isUnderWay(jobs.get(id ?? '')));
  if (!isEmpty) return null;
  return (
    <div className="no-tracks">
      {hasHidden ? (
        <ActionButton action={TRACK_ACTIONS.showTrack} text="All tracks are hidden. Show one…" look="plain" />
      ) : (
        <>
          <p>
            {isBusy
              ? 'Tracks appear here as they are found. You can already label'
              : 'No tracks yet. Analyse finds voices and faces. Or label'}{' '}
            by hand: <KeyOf action={SEGMENT_ACTIONS.markBegin} /> at the begin,{' '}
            <KeyOf action={SEGMENT_ACTIONS.markEnd} /> at the end, then <kbd>1</kbd> to <kbd>9</kbd> for who it is.
          </p>
          {!isBusy && <ActionButton action={PROJECT_ACTIONS.analyse} text="Find voices and faces" look="plain" />}
        </>
      )}
    </div>
  );
}
