import { create } from 'zustand';
import { PAD_RANGE } from '#app/annotation/ratings.ts';
import { AXES, type Axis } from '#app/annotation/track.ts';
import { clamp } from '../timeline/view.ts';

export type Point = Readonly<Record<Axis, number>>;

export const NEUTRAL_POINT: Point = { valence: 0, arousal: 0 };

interface AffectState {
  /** Those that a rating records. Many protocols take one at a time. */
  readonly axes: readonly Axis[];
  /** Whether playing records the pad's point. */
  readonly isRating: boolean;
}

export const useAffect = create<AffectState>(() => ({ axes: AXES, isRating: false }));

/** Kept apart from the rest because it changes with every move of the hand. */
export const usePoint = create<Point>(() => NEUTRAL_POINT);

/** Along the axes that are being rated, and no further than the pad's edge. */
export function movePoint(to: Partial<Point>): void {
  const along = (axis: Axis): number =>
    useAffect.getState().axes.includes(axis) ? clamp(to[axis] ?? usePoint.getState()[axis], ...PAD_RANGE) : 0;
  usePoint.setState({ valence: along('valence'), arousal: along('arousal') });
}

export function chooseAxes(axes: readonly Axis[]): void {
  useAffect.setState({ axes });
  movePoint({});
}
