import type { Extra } from './extra.ts';
import type { Id } from './id.ts';
import type { Micros, Span } from './time.ts';

/** What a track's labels stand for. */
export type Role = 'voices' | 'shots' | 'faces' | 'costumes' | 'people' | 'other';

export type Origin =
  | {
      readonly by: 'analyser';
      readonly analyser: string;
      readonly engine: string;
      /** Ids from the model manifest. */
      readonly models: readonly string[];
      readonly settings: Readonly<Record<string, string | number | boolean>>;
    }
  | { readonly by: 'file'; readonly file: string }
  | { readonly by: 'annotator'; readonly annotator: string };

export const AXES = ['valence', 'arousal'] as const;
export type Axis = (typeof AXES)[number];

export type Range = readonly [low: number, high: number];

/** Values evenly spaced from time zero. */
export interface Curve {
  readonly step: Micros;
  /** As a machine found them. What a person draws lies over them, in pieces. */
  readonly values: readonly number[];
  /** The ends of its scale, unless they are 0 and 1. */
  readonly range?: Range;
  /** What it rates, if that is affect. */
  readonly axis?: Axis;
}

/** A named list of segments, which may overlap, or a curve. */
export interface Track {
  readonly id: Id;
  readonly recordingId: string;
  /** Unique within its recording. */
  readonly name: string;
  readonly role: Role;
  readonly origin: Origin;
  /** Tracks are shown in ascending position. */
  readonly position: number;
  /** One lane for each label, or as few lanes as the overlaps allow. */
  readonly layout: 'lanes' | 'packed';
  readonly hidden: boolean;
  readonly locked: boolean;
  /** Whether segments may carry only the labels in its vocabulary. */
  readonly closed: boolean;
  readonly curve: Curve | null;
  /** Where a person has confirmed that nothing was missed. */
  readonly silences?: readonly Span[];
  readonly extra?: Extra;
}

export type CurveTrack = Track & { readonly curve: Curve };

export function isCurve(track: Track | undefined): track is CurveTrack {
  return Boolean(track?.curve);
}

/** A label of the main track of a role. Under the role 'people', also a name that other recordings know. */
export interface LabelName {
  readonly role: Role;
  readonly text: string;
}

/** An entry in a track's vocabulary. Segments refer to it by its text, and free text needs no entry. */
export interface Label {
  readonly id: Id;
  readonly trackId: Id;
  /** Unique within its track. */
  readonly text: string;
  /** An index into the palette, which repeats. */
  readonly colour: number;
  /** The digit that gives this label, from '1' to '9'. */
  readonly key: string | null;
  readonly personId: Id | null;
  /** Those whom a person has said it is not. Either of two labels may carry the ruling. */
  readonly apart?: readonly LabelName[];
  /** Applause, music, a poster. */
  readonly notPerson?: true;
  readonly extra?: Extra;
}

/** Whether it is the track into which differences between others are settled. */
export function isFinal({ name }: Pick<Track, 'name'>): boolean {
  return /^final(-\d+)?$/.test(name);
}
