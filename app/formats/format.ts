import type { Patch } from '../annotation/curve.ts';
import type { Link } from '../annotation/person.ts';
import type { MediaInfo } from '../annotation/recording.ts';
import type { Labelled, Segment } from '../annotation/segment.ts';
import { fromSeconds, type Micros, toSeconds } from '../annotation/time.ts';
import type { Label, Track } from '../annotation/track.ts';
import { Failure } from '../failure.ts';

// Annotations as files hold them: nested, without ids, and with a field absent where the file does not say.

type Extensible = Pick<Segment, 'extra'>;

export interface FileSegment
  extends Labelled, Extensible, Partial<Pick<Segment, 'checked' | 'confidence' | 'note' | 'boxes'>> {
  /** Its channel in an RTTM or a UEM, unless that is 1. For scoring alone. */
  readonly channel?: string;
}

export interface FileLabel extends Extensible, Partial<Pick<Label, 'colour' | 'key' | 'apart' | 'notPerson'>> {
  readonly text: string;
  /** The name of the person whom it stands for. */
  readonly person?: string;
  /** Tells people of one name apart, within a file. */
  readonly personKey?: number;
}

type TrackSettings = Pick<Track, 'role' | 'origin' | 'layout' | 'hidden' | 'locked' | 'closed' | 'curve' | 'silences'>;

export interface FileTrack extends Extensible, Partial<TrackSettings> {
  /** Empty where the file does not say. Importing makes names unique. */
  readonly name: string;
  /** Its vocabulary. */
  readonly labels?: readonly FileLabel[];
  /** No time is negative. A writer is given them in order of time. */
  readonly segments: readonly FileSegment[];
  /** What people have drawn of its curve. */
  readonly pieces?: readonly Patch[];
}

export interface FileMedia {
  /** As read, whatever the file says: a path or a URL. A writer is given an absolute path. */
  readonly path: string;
  /** Given to a writer, where the project knows it. */
  readonly info?: MediaInfo;
}

export type FileLink = Pick<Link, 'voice' | 'face' | 'confidence' | 'checked'>;

export interface FileRecording {
  /** As read, empty where the file does not say: the name of its media, or of the file, then stands in. */
  readonly id: string;
  readonly media?: FileMedia;
  readonly tracks: readonly FileTrack[];
  readonly links?: readonly FileLink[];
  /** An RTTM's NOSCORE, NON-LEX and LEXEME lines, each labelled with its kind. For scoring alone. */
  readonly zones?: readonly FileSegment[];
}

export interface Reading {
  readonly recordings: readonly FileRecording[];
  /** A sentence for each thing that was not taken as it stood. */
  readonly notes: readonly string[];
}

export interface Written {
  readonly text: string;
  /** A sentence for each thing that the format could not hold as it was. */
  readonly notes: readonly string[];
}

export interface Format {
  /** What `--format` calls it. */
  readonly id: string;
  readonly name: string;
  /** As they are usually spelled, without the dot. Files are given the first. */
  readonly extensions: readonly string[];
  /** Whether a file can keep several recordings apart. If not, `write` is given exactly one. */
  readonly holdsRecordings: boolean;
  /** Whether a file can keep a recording's tracks apart. If not, `write` is given exactly one for each. */
  readonly holdsTracks: boolean;
  /** Whether it can write a curve: beside segments, in a file that has no segments, or in place of them. */
  readonly holdsCurves?: 'beside' | 'alone' | 'only';
  /** The track to write, of several, where a file holds one and none is chosen. By default the voices. */
  readonly defaultRole?: Track['role'];
  /** The tracks to write when none is chosen. Where this gives none, the rule for one track applies. */
  defaultTracks?(tracks: readonly FileTrack[]): FileTrack[];
  /** What it does not write of a segment. The user is told if there was any. */
  readonly omits?: readonly ('note' | 'boxes')[];
  /** Tells its files from those of other formats with the same extension. */
  recognises?(text: string): boolean;
  /** Absent if the format is only written. `file` names the text in a Failure. */
  read?(text: string, file: string): Reading;
  /** Absent if the format is only read. `file` is where the text will go. */
  write?(recordings: readonly FileRecording[], file: string): Written;
}

export function lineFailure(file: string, line: number, cause: string): Failure {
  return new Failure(`${file}, line ${line}: ${cause}.`);
}

/** Reads seconds with a decimal point or comma. Null if the text is no time. */
export function readSeconds(text: string = ''): Micros | null {
  if (!/^\s*(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?\s*$/i.test(text)) return null;
  const time = fromSeconds(Number(text.replace(',', '.')));
  return Number.isSafeInteger(time) ? time : null;
}

/** Three decimals, or as many more as the time needs. */
export function writeSeconds(time: number): string {
  return toSeconds(time)
    .toFixed(6)
    .replace(/0{1,3}$/, '');
}
