import { Link2, Link2Off, SkipForward } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { timelineOf } from '#app/annotation/contents.ts';
import type { Track } from '#app/annotation/track.ts';
import { momentsOf } from '#app/review/heat-map.ts';
import { confirmLink, linkOf, rejectLink } from '#app/review/people-edits.ts';
import { edit } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { playSnippet } from '../review/playing.ts';
import type { Cell } from './HeatTable.tsx';
import { endsOf, stateOf } from './link-state.ts';

/** Plays the moments behind a cell of the matrix, one after another, and takes the verdict on its link. */
export function PairBar({ heard, seen, voice, face }: Cell & { heard: Track; seen: Track }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const [moments] = useState(() =>
    momentsOf(timelineOf(contents, heard.id), voice, timelineOf(contents, seen.id), face),
  );
  const [at, setAt] = useState(0);
  useEffect(() => {
    if (moments[at]) playSnippet(moments[at], () => at + 1 < moments.length && setAt(at + 1));
  }, [moments, at]);

  const ends = endsOf(contents, heard, voice, seen, face);
  const state = stateOf(contents, ends);
  const confidence = state === 'guessed' && linkOf(contents, ends!.voice, ends!.face)!.confidence;
  return (
    <section className="pair" aria-label="Link">
      <p className="spring">
        <b className="clipped">
          {voice} with {face}
        </b>
        <span className="muted clipped">
          {moments.length > 0 ? `Moment ${at + 1} of ${moments.length}` : 'Never together'} · {state}
          {confidence !== false && `, ${Math.floor(100 * confidence)}% sure`}
        </span>
      </p>
      <button
        className="tool"
        aria-label="Next moment"
        title="Next moment"
        disabled={moments.length < 2}
        onClick={() => setAt((at + 1) % moments.length)}
      >
        <SkipForward size={15} />
      </button>
      {ends ? (
        <>
          <button
            className="primary"
            disabled={state === 'confirmed'}
            onClick={() => edit('Confirm link', (now) => confirmLink(now, ends.voice, ends.face))}
          >
            <Link2 size={14} /> Confirm
          </button>
          <button
            className="plain"
            disabled={state === 'rejected'}
            onClick={() => edit('Reject link', (now) => rejectLink(now, ends.voice, ends.face))}
          >
            <Link2Off size={14} /> Reject
          </button>
        </>
      ) : (
        <p className="muted">Links join the main voices and faces. Set a track’s kind in its menu.</p>
      )}
    </section>
  );
}
