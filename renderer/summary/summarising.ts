import type { Weights } from '#app/analysers/saliency/curves.ts';
import type { Summary } from '#app/analysers/saliency/summary/choose.ts';
import {
  keptSpans,
  pinnedIn,
  replaceSummary,
  SUMMARY,
  summaryTrack,
} from '#app/analysers/saliency/summary/summary-track.ts';
import { hasWords } from '#app/analysers/saliency/text/transcript.ts';
import { curveIn, partName, partOf, reweigh, SALIENCY, weightsOf, wordsIn } from '#app/analysers/saliency/tracks.ts';
import { timelineOf } from '#app/annotation/contents.ts';
import { totalLength } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Track } from '#app/annotation/track.ts';
import { request } from '../bridge.ts';
import { edit } from '../editing/saving.ts';
import { pickTrack } from '../editing/tracks.ts';
import { activateLane, useWorkspace } from '../editing/workspace.ts';
import { report } from '../exchange/Report.tsx';
import { usePlayer } from '../player/player-state.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useWishes, wishedLength } from './summary-state.ts';
import type { Question } from './worker.ts';

export function fusedTrack(): Track | undefined {
  return partOf(useWorkspace.getState().contents.tracks, 'fused');
}

/** Another pass keeps the weights, and listens to the sound that the user is hearing. */
export function findSaliency(transcript?: string): Promise<void> {
  const stream = usePlayer.getState().listening?.stream;
  const options = { only: [SALIENCY], again: true, weights: weightsOf(fusedTrack()), transcript };
  usePreferences.setState({ panel: 'Summary' });
  return request('analyse', [useWorkspace.getState().recording!.id], { ...options, soundStream: (stream ?? 0) + 1 });
}

export async function chooseTranscript(): Promise<void> {
  const { contents } = useWorkspace.getState();
  const isFit = (track: Track): boolean =>
    (track.role === 'other' || track.role === 'voices') &&
    track.name !== partName('words') &&
    hasWords({ ...track, segments: timelineOf(contents, track.id).segments });
  const track = await pickTrack(
    'The track that holds the words',
    isFit,
    'No track holds words. Import subtitles first.',
  );
  if (track) await findSaliency(track.name);
}

export function setWeights(weights: Weights): void {
  edit('Weigh saliency', (contents) => reweigh(contents, weights));
}

function choose(question: Question): Promise<Summary> {
  return new Promise((resolve, reject) => {
    const worker = new Worker('summary-worker.js');
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(question);
  });
}

export async function makeSummary(): Promise<void> {
  const { recording, contents } = useWorkspace.getState();
  const [id, { picture, duration }] = [recording!.id, recording!.media!];
  const pinned = pinnedIn(contents);
  const { pieces, cuts } = await choose({
    curve: curveIn(contents, 'fused')!,
    frames: picture && (usePlayer.getState().frames ?? (await request('frameTimes', id))),
    duration,
    length: wishedLength(duration),
    words: useWishes.getState().sparesSentences ? wordsIn(contents) : [],
    pinned,
  });
  if (useWorkspace.getState().recording?.id !== id) return;
  if (pieces.length === 0) return notify('A summary cannot be shorter than a frame.');
  if (!edit('Make summary', (now) => replaceSummary(now, id, pieces))) return;
  const made = useWorkspace.getState().contents;
  if (!summaryTrack(made)!.hidden) activateLane(summaryTrack(made)!.id, '');
  const lasts = `The summary lasts ${formatTime(totalLength(keptSpans(made)), 1)}`;
  if (cuts) notify(`${lasts}. No whole sentences make that length, so it cuts into ${cuts}.`, 'news');
  else notify(pinned.length > 0 ? `${lasts}, with every piece that you changed or checked.` : `${lasts}.`, 'news');
}

export async function renderSummary(): Promise<void> {
  const stream = usePlayer.getState().listening?.stream ?? 0;
  const written = await request('renderSummary', useWorkspace.getState().recording!.id, stream);
  if (written) report('About this summary', `Rendered ${written.path}`, written.notes);
}

export async function exportEdl(): Promise<void> {
  const recording = useWorkspace.getState().recording!.id;
  const written = await request('exportSelection', { recording, track: SUMMARY, format: 'edl' });
  if (written) report('About this export', `Exported ${written.path}`, written.notes);
}
