import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Comparison, Lines } from '#app/analysers/talking-head/comparison.ts';
import { FRAME_LENGTH } from '#app/analysers/talking-head/script.ts';
import { sentencesOf, wordsWithin } from '#app/analysers/talking-head/sentences.ts';
import { timelineOf } from '#app/annotation/contents.ts';
import { fromSeconds, lengthOf, toSeconds, type Span } from '#app/annotation/time.ts';
import { messageOf } from '#app/failure.ts';
import { request } from '../bridge.ts';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { activeTrack, markedSpan, useWorkspace } from '../editing/workspace.ts';
import { now, pause } from '../player/transport.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useTeaching } from '../teaching/teaching-state.ts';
import { Trajectories } from './Trajectories.tsx';
import './talking-head.css';

/** The words of a longer stretch could not be read. */
const LONGEST_SECONDS = 60;

/** Has the model in hand say the marked stretch of the active track, or else the sentence nearest the playhead. */
export function showTalkingHead(): void {
  const [{ recording, contents }, track] = [useWorkspace.getState(), activeTrack()];
  if (!recording?.media?.picture || recording.missing) return notify('Open a recording that has a picture first.');
  if (!track) return notify('Choose a track of words or phones first.');
  const { segments } = timelineOf(contents, track.id);
  const away = ({ begin, end }: Span): number => Math.max(begin - now(), now() - end);
  const found =
    markedSpan() ?? sentencesOf(segments, recording.media.duration).sort((one, other) => away(one) - away(other))[0];
  const words = found ? wordsWithin(segments, found) : [];
  if (words.length === 0) return notify(`“${track.name}” has no words or phones here.`);
  if (lengthOf(found) > fromSeconds(LONGEST_SECONDS))
    return notify(`Mark at most ${LONGEST_SECONDS} s. The command “castline speak” makes longer videos.`);
  const { pronunciations } = usePreferences.getState();
  const lines = { recordingId: recording.id, stretch: { begin: found.begin, end: found.end }, words, pronunciations };
  pause();
  showDialog((close) => <HeadDialog lines={lines} close={close} />);
}

function HeadDialog({ lines, close }: { lines: Lines; close: () => void }): ReactNode {
  const activity = useTeaching((teaching) => teaching.activity);
  const [comparison, setComparison] = useState<Comparison | null>(null);
  const [news, setNews] = useState<{ text: string; hasFailed?: true } | null>(null);
  const fail = (error: unknown): void => setNews({ text: messageOf(error), hasFailed: true });
  useEffect(() => void request('compareHead', lines).then(setComparison, fail), [lines]);
  const save = (): void =>
    void request('saveHeadVideo', lines).then(
      (path) => setNews(path === null ? null : { text: `Saved as ${path}.` }),
      fail,
    );
  const leave = (): void => {
    void request('cancelTeaching');
    close();
  };
  return (
    <Dialog title="Real and synthetic" className="talking-head" onClose={leave}>
      {comparison && <SideBySide lines={lines} comparison={comparison} />}
      {!comparison && !news && <progress value={activity?.share} aria-label="Making the video" />}
      <footer>
        <button type="button" className="plain" disabled={!comparison || !!activity} onClick={save}>
          Save the synthetic video…
        </button>
        <span role="alert" className={news?.hasFailed ? 'spring flaw' : 'spring muted'}>
          {news?.text}
        </span>
        <button type="button" className="primary" onClick={leave}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

/** It has controls of its own, because the browser's would cover the mouths. */
function SideBySide({ lines, comparison }: { lines: Lines; comparison: Comparison }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const slider = useRef<HTMLInputElement>(null);
  const [isPlaying, setIsPlaying] = useState(false);
  const seconds = toSeconds(lengthOf(lines.stretch));
  useEffect(() => {
    slider.current!.focus();
    let frame = requestAnimationFrame(function follow() {
      frame = requestAnimationFrame(follow);
      if (!video.current || !slider.current) return;
      slider.current.valueAsNumber = video.current.currentTime;
      slider.current.parentElement!.style.setProperty('--played', `${video.current.currentTime / seconds}`);
    });
    return () => cancelAnimationFrame(frame);
  }, [seconds]);
  // Pausing before it has started rejects the promise.
  const toggle = (): void => (isPlaying ? video.current!.pause() : void video.current!.play().catch(() => {}));
  const seek = (time: number): void => {
    video.current!.pause();
    video.current!.currentTime = time;
  };
  const { url, correlation } = comparison;
  return (
    <div className="side-by-side">
      <video
        ref={video}
        src={url}
        aria-label="Real on the left, synthetic on the right"
        autoPlay
        onPlay={() => setIsPlaying(true)}
        onPause={() => setIsPlaying(false)}
      />
      <p className="key">
        <button type="button" className="plain" onClick={toggle}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
        <span className="real">Real</span>
        <span className="muted" role="status">
          {correlation === null ? 'No real mouth is seen throughout' : `Correlation ${correlation.toFixed(2)}`}
        </span>
        <span className="synthetic">Synthetic</span>
      </p>
      <Trajectories lines={lines} courses={comparison}>
        <input
          ref={slider}
          type="range"
          aria-label="Time"
          max={seconds}
          step={toSeconds(FRAME_LENGTH)}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
          onKeyDown={({ key }) => key === ' ' && toggle()}
        />
      </Trajectories>
    </div>
  );
}
