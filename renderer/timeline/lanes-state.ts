import { create } from 'zustand';
import type { Patch } from '#app/annotation/curve.ts';
import type { Id } from '#app/annotation/id.ts';
import type { Labelled, Segment } from '#app/annotation/segment.ts';

/** A segment as it would be if the gesture under way ended now. */
export interface Ghost extends Labelled {
  readonly trackId: Id;
  /** The segment that it stands in for, if it is not a new one. */
  readonly of: Segment | null;
}

export interface Marquee {
  readonly begin: number;
  readonly end: number;
  readonly top: number;
  readonly bottom: number;
}

interface LanesState {
  readonly scrollTop: number;
  readonly height: number;
  readonly ghosts: readonly Ghost[];
  /** What is being drawn of curves, and is not yet an edit. */
  readonly sketches: readonly (Patch & { readonly trackId: Id })[];
  readonly marquee: Marquee | null;
  /** The time that a gesture has snapped to. */
  readonly snapped: number | null;
}

export const NO_GESTURE = { ghosts: [], sketches: [], marquee: null, snapped: null };

export const useLanes = create<LanesState>(() => ({ scrollTop: 0, height: 0, ...NO_GESTURE }));
