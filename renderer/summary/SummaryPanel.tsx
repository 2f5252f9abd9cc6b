import { Flame, Play, RefreshCw, Type } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { keptSpans } from '#app/analysers/saliency/summary/summary-track.ts';
import { curveIn, lackOfText, needsFusing, partOf, settingsOf } from '#app/analysers/saliency/tracks.ts';
import { NO_CONTENTS } from '#app/annotation/contents.ts';
import { totalLength, type Span } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { SUMMARY_ACTIONS as actions } from '../actions/summary-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { isUnderWay, useLibrary } from '../library/library-state.ts';
import { Size } from './Size.tsx';
import { Storyboard } from './Storyboard.tsx';
import { useWishes } from './summary-state.ts';
import './summary.css';
import { Weights } from './Weights.tsx';

export function SummaryPanel(): ReactNode {
  const [contents, recording] = [useWorkspace((state) => state.contents), useWorkspace((state) => state.recording!)];
  const pieces = useMemo(() => keptSpans(contents), [contents]);
  const { tracks, drawings } = contents;
  // Both read every value, so they are not redone for an edit of a segment.
  const [curve, isStale] = useMemo(() => {
    const curves = { ...NO_CONTENTS, tracks, drawings };
    return [curveIn(curves, 'fused'), needsFusing(curves)] as const;
  }, [tracks, drawings]);
  if (!curve || !recording.media) return <NoSaliency />;
  const lack = lackOfText(contents.tracks, 'this recording');
  return (
    <div className="sections summary">
      <section>
        <header>
          <h2>Saliency</h2>
          {isStale && <ActionButton action={actions.fuseAgain} text="Fuse again" look="primary" />}
          <ActionButton action={actions.saliencyMap} icon={Flame} text="Map" />
          <ActionButton action={actions.chooseTranscript} icon={Type} />
          <ActionButton action={actions.findSaliency} icon={RefreshCw} />
        </header>
        <Weights tracks={contents.tracks} />
        <p className="muted">{lack ?? `The text is from ${String(settingsOf(partOf(tracks, 'fused')!).textFrom)}.`}</p>
      </section>
      <Cut pieces={pieces} duration={recording.media.duration} />
      <Storyboard curve={curve} pieces={pieces} />
    </div>
  );
}

function NoSaliency(): ReactNode {
  const id = useWorkspace(({ recording }) => recording!.id);
  const isBusy = useLibrary(({ jobs }) => isUnderWay(jobs.get(id)));
  return (
    <div className="empty">
      <p>Find what stands out in the sound, the picture and the subtitles, to get a storyboard and a summary.</p>
      <ActionButton action={actions.findSaliency} text={isBusy ? 'Analysing…' : 'Find saliency'} look="primary" />
    </div>
  );
}

function Cut({ pieces, duration }: { pieces: readonly Span[]; duration: number }): ReactNode {
  const sparesSentences = useWishes((wishes) => wishes.sparesSentences);
  const length = totalLength(pieces);
  return (
    <section>
      <header>
        <h2>Summary</h2>
        {pieces.length > 0 && (
          <output className="muted">
            {formatTime(length, 1)} ({Math.round((100 * length) / duration)}%) in {pieces.length}{' '}
            {pieces.length > 1 ? 'pieces' : 'piece'}
          </output>
        )}
      </header>
      <div className="row">
        <Size duration={duration} />
        <label className="row">
          <input type="checkbox" checked={sparesSentences} onChange={() => actions.spareSentences.run()} />
          Whole sentences
        </label>
      </div>
      <div className="row">
        <ActionButton
          action={actions.makeSummary}
          text={pieces.length > 0 ? 'Make again' : 'Make summary'}
          look={pieces.length > 0 ? 'plain' : 'primary'}
        />
        <ActionButton action={actions.previewSummary} icon={Play} text="Preview" look="plain" />
        <ActionButton action={actions.renderSummary} text="Render…" look="plain" />
        <ActionButton action={actions.exportEdl} text="EDL…" look="plain" />
      </div>
    </section>
  );
}
