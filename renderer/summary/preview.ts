import { keptSpans } from '#app/analysers/saliency/summary/summary-track.ts';
import { span, type Span } from '#app/annotation/time.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { isPlayingSpan, now, onSeek, pause, playSpan } from '../player/transport.ts';
import { reveal } from '../timeline/view.ts';
import { useSummary } from './summary-state.ts';

/** What is left of the summary's next piece. It is looked up anew each time, so that edits take effect at once. */
function pieceAfter(time: number): Span | undefined {
  const piece = keptSpans(useWorkspace.getState().contents).find(({ end }) => end > time);
  return piece && span(Math.max(time, piece.begin), piece.end);
}

/** Plays the summary's pieces in turn from the playhead, until they end or the user takes over. */
export function togglePreview(): void {
  if (useSummary.getState().isPreviewing) return pause();
  usePlayer.setState({ loop: false });
  playOn(pieceAfter(now()) ?? pieceAfter(0));
}

function playOn(piece: Span | undefined): void {
  useSummary.setState({ isPreviewing: piece !== undefined });
  if (!piece) return;
  reveal(piece);
  playSpan(piece);
  const stops = [onSeek(() => !isPlayingSpan() && leave()), usePlayer.subscribe(({ playing }) => !playing && leave())];
  function leave(): void {
    for (const stop of stops) stop();
    // The transport puts the playhead on the span's end just after it stops.
    queueMicrotask(() => {
      const hasEnded = !usePlayer.getState().playing && usePlayhead.getState().time === piece!.end;
      playOn(hasEnded ? pieceAfter(piece!.end) : undefined);
    });
  }
}
