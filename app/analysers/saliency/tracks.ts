import { piecesOf, timelineOf, type Contents } from '../../annotation/contents.ts';
import { samplesOf } from '../../annotation/curve.ts';
import { changed, type Change } from '../../annotation/edit.ts';
import type { Annotations } from '../../annotation/recording.ts';
import type { Labelled } from '../../annotation/segment.ts';
import { refuseIfLocked } from '../../annotation/track-edits.ts';
import type { Curve, Track } from '../../annotation/track.ts';
import { fileRecordingOf } from '../../formats/from-annotations.ts';
import { EQUAL_WEIGHTS, fuse, MODALITIES, type Modality, type Weights } from './curves.ts';
import { hasWords, transcriptIn, type Transcript } from './text/transcript.ts';

export const SALIENCY = 'saliency';

/** What one of the analyser's tracks holds. Its origin says so, since a track can be renamed. */
export type Part = Modality | 'fused' | 'words';

type Origins = Pick<Track, 'origin'>;

export function partName(part: Part): string {
  return part === 'fused' ? SALIENCY : `${SALIENCY}-${part}`;
}

export function settingsOf({ origin }: Origins): Readonly<Record<string, unknown>> {
  return origin.by === 'analyser' && origin.analyser === SALIENCY ? origin.settings : {};
}

/** A later pass goes below a track that was edited, so the last is the one in force. */
export function partOf<T extends Origins>(tracks: readonly T[], part: Part): T | undefined {
  return tracks.findLast((track) => settingsOf(track).part === part);
}

export function weightsOf(fused: Origins | undefined): Weights {
  const weightOf = (name: Modality): number => {
    const weight = fused && settingsOf(fused)[name];
    return typeof weight === 'number' && weight >= 0 ? weight : EQUAL_WEIGHTS[name];
  };
  return { audio: weightOf('audio'), visual: weightOf('visual'), text: weightOf('text') };
}

export function wordsIn(contents: Contents): Labelled[] {
  const track = partOf(contents.tracks, 'words');
  return track ? timelineOf(contents, track.id).segments.map(({ begin, end, label }) => ({ begin, end, label })) : [];
}

/** The words of the track that is named, or else of the one that was named before, or else of the usual one. */
export function transcriptOf(annotations: Annotations, name?: string): Transcript | null {
  const { tracks } = fileRecordingOf({ id: '', media: null }, annotations);
  const fused = partOf(annotations.tracks, 'fused');
  const before = tracks.find((track) => fused && track.name === settingsOf(fused).textTrack && hasWords(track));
  return transcriptIn(tracks, name ?? before?.name);
}

/** One of the curves, with what a person has drawn over it. */
export function curveIn(contents: Contents, part: Part): Curve | undefined {
  const track = partOf(contents.tracks, part);
  if (!track?.curve) return undefined;
  const drawn = piecesOf(contents, track.id);
  if (drawn.size === 0) return track.curve;
  return { ...track.curve, values: Array.from(samplesOf(drawn.values(), track.curve.values), (value) => value || 0) };
}

function fusedIn(contents: Contents, weights: Weights): Curve {
  return fuse(Object.fromEntries(MODALITIES.map((name) => [name, curveIn(contents, name)])), weights);
}

/** Whether one of the three curves has been redrawn or removed since they were fused. */
export function needsFusing(contents: Contents): boolean {
  const fused = partOf(contents.tracks, 'fused');
  if (!fused?.curve || !MODALITIES.some((name) => partOf(contents.tracks, name))) return false;
  return fusedIn(contents, weightsOf(fused)).values.some((value, step) => value !== fused.curve!.values[step]);
}

/** Fuses the three curves again, as they now stand. What a person drew on the fused curve stays on top. */
export function reweigh(contents: Contents, weights: Weights): Change[] {
  const fused = partOf(contents.tracks, 'fused');
  if (fused?.origin.by !== 'analyser') return [];
  refuseIfLocked(fused);
  const origin = { ...fused.origin, settings: { ...fused.origin.settings, ...weights } };
  return [changed('tracks', fused, { curve: fusedIn(contents, weights), origin })];
}

/** A sentence on why there is no text curve. Null if there is one. */
export function lackOfText(tracks: readonly Origins[], recording: string): string | null {
  const fused = partOf(tracks, 'fused');
  if (!fused || partOf(tracks, 'text')) return null;
  const used = [partOf(tracks, 'audio') && 'sound', partOf(tracks, 'visual') && 'picture']
    .filter(Boolean)
    .join(' and ');
  const { textFrom } = settingsOf(fused);
  const cause = textFrom
    ? `The text of ${recording}, from ${String(textFrom)}, is not in English, the one language that the tagger knows`
    : `No subtitles or transcript were found for ${recording}`;
  return `${cause}, so saliency comes from ${used} alone.`;
}
