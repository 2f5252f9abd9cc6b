import type { Contents } from '#app/annotation/contents.ts';
import { PAD_RANGE, RATING_STEP } from '#app/annotation/ratings.ts';
import { freeTrackName, newTrack } from '#app/annotation/track-edits.ts';
import { isCurve, type Axis, type CurveTrack } from '#app/annotation/track.ts';
import { byThisAnnotator } from '../editing/tracks.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePreferences } from '../shell/preferences.ts';

/** This annotator's curve of an axis: the active one if there are several, or else the last that is shown. */
export function ownCurve(contents: Contents, axis: Axis): CurveTrack | undefined {
  const { annotator } = usePreferences.getState();
  const own = contents.tracks
    .filter(isCurve)
    .filter(({ curve, hidden }) => curve.axis === axis && !hidden)
    .filter(({ origin }) => origin.by === 'annotator' && origin.annotator === annotator);
  return own.find(({ id }) => id === useWorkspace.getState().trackId) ?? own.at(-1);
}

/** A new one, such as "valence-Ana". */
export function planCurve(contents: Contents, axis: Axis): CurveTrack {
  return newTrack(contents, {
    recordingId: useWorkspace.getState().recording!.id,
    name: freeTrackName(contents, `${axis}-${usePreferences.getState().annotator}`),
    role: 'other',
    layout: 'packed',
    origin: byThisAnnotator(),
    curve: { step: RATING_STEP, values: [], range: PAD_RANGE, axis },
  }) as CurveTrack;
}
