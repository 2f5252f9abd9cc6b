import { trackOf } from '#app/annotation/contents.ts';
import { drawCurve } from '#app/annotation/curve-edits.ts';
import { rangeOf, rescaled } from '#app/annotation/curve.ts';
import { Draft } from '#app/annotation/draft.ts';
import { added } from '#app/annotation/edit.ts';
import { PAD_RANGE } from '#app/annotation/ratings.ts';
import { Stroke } from '#app/annotation/stroke.ts';
import { refuseIfLocked } from '#app/annotation/track-edits.ts';
import type { Axis, CurveTrack } from '#app/annotation/track.ts';
import { edit } from '../editing/saving.ts';
import { activateLane, useWorkspace } from '../editing/workspace.ts';
import { mediaElement } from '../player/media-element.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { onSeek, play } from '../player/transport.ts';
import { askAnnotator } from '../scores/annotator.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useLanes } from '../timeline/lanes-state.ts';
import { useAffect, usePoint } from './affect-state.ts';
import { ownCurve, planCurve } from './own-curves.ts';

/** All that a crash can lose. */
const SAVE_EVERY_MS = 500;
/** Half a minute of rating is one step of undo: a slip does not take an hour with it, and a step stays small. */
const SAVES_IN_A_STEP = 60;
/** In microseconds. Pausing puts the playhead back on its frame, which is no jump. */
const SETTLING = 100_000;

/** Ends the rating under way. */
let finish: (() => void) | null = null;

/** Records the pad's point into this annotator's curves, wherever the recording plays from now on. */
export async function startRating(): Promise<void> {
  usePreferences.setState({ panel: 'Affect' });
  if (!usePreferences.getState().annotator && !(await askAnnotator())) return;
  const tracks = finish ? null : openCurves(useAffect.getState().axes);
  if (!tracks) return;
  activateLane(tracks.at(-1)!.id, '');
  play();
  finish = follow(tracks);
  useAffect.setState({ isRating: true });
}

/** Saves what is left. Call it before anything that takes the curves from under a rating. */
export function stopRating(): void {
  const last = finish;
  finish = null;
  last?.();
  if (last) useAffect.setState({ isRating: false });
}

function openCurves(axes: readonly Axis[]): CurveTrack[] | null {
  const tracks: CurveTrack[] = [];
  const isOpen = edit('Add curves', (contents) => {
    const draft = new Draft(contents);
    for (const axis of axes) {
      const own = ownCurve(draft.contents, axis);
      tracks.push(own ?? planCurve(draft.contents, axis));
      if (own) refuseIfLocked(own);
      else draft.make([added('tracks', tracks.at(-1)!)]);
    }
    return draft.changes;
  });
  return isOpen && tracks;
}

function follow(tracks: readonly CurveTrack[]): () => void {
  const valueFor = ({ curve }: CurveTrack): number =>
    rescaled(usePoint.getState()[curve.axis!], PAD_RANGE, rangeOf(curve));
  let reached: number = usePlayhead.getState().time;
  const pens = tracks.map((track) => ({ track, stroke: new Stroke(track.curve.step, reached, valueFor(track)) }));
  let [hasSought, saves, savedAt] = [false, 0, performance.now()];
  let left = useWorkspace.getState().contents;

  function sketch(): void {
    useLanes.setState({ sketches: pens.map(({ track, stroke }) => ({ trackId: track.id, ...stroke.patch() })) });
  }

  function save(): void {
    const before = useWorkspace.getState().contents;
    const present = pens.filter(({ track }) => trackOf(before, track.id));
    const changes = present.flatMap(({ track, stroke }) => drawCurve(before, track, stroke.patch()));
    for (const { stroke } of pens) stroke.forget();
    savedAt = performance.now();
    // Any other edit since the last save has ended the step.
    if (before !== left) saves = 0;
    const isSaved = edit('Rate affect', () => changes, saves % SAVES_IN_A_STEP > 0);
    if (changes.length > 0) saves++;
    left = useWorkspace.getState().contents;
    if (!isSaved || present.length < pens.length) stopRating();
  }

  function advance(time: number): void {
    const hasJumped = (hasSought && Math.abs(time - reached) > SETTLING) || usePlayer.getState().rate < 0;
    hasSought = false;
    if (hasJumped) {
      // Someone who goes back to listen again must not write over what they have rated.
      stopRating();
      return notify('The playhead has jumped, so rating has stopped.', 'news');
    }
    if (time <= reached || !usePlayer.getState().playing) return;
    reached = time;
    for (const { track, stroke } of pens) stroke.lineTo(time, valueFor(track));
    if (performance.now() - savedAt >= SAVE_EVERY_MS) save();
    if (finish) sketch();
  }

  const stops = [
    onSeek(() => (hasSought = true)),
    usePlayhead.subscribe(({ time }) => advance(time)),
    usePlayer.subscribe(({ playing, status }, before) => {
      if (status.is !== 'ready' || mediaElement().video.ended) return stopRating();
      if (playing || !before.playing) return;
      save();
      saves = 0;
    }),
    // Out of sight, the pad would go on recording a point that nobody holds.
    usePreferences.subscribe(({ panel }) => panel !== 'Affect' && stopRating()),
  ];
  return () => {
    for (const stop of stops) stop();
    save();
    useLanes.setState({ sketches: [] });
  };
}
