import type { Micros, Span } from '../../annotation/time.ts';
import type { FileSegment, FileTrack } from '../format.ts';
import { isUnmoved } from '../layers.ts';
import { type KeptAnnotation, keptAnnotation, type KeptTier } from './kept.ts';
import { MILLISECOND, type Stereotype } from './schema.ts';

export interface TimeSlot {
  readonly time: number;
  readonly untimed: boolean;
}

/** An annotation that is to be written. Its times are those that the file will give it, on the media's clock. */
export interface Piece {
  begin: Micros;
  end: Micros;
  /** Null if it only fills a gap. */
  readonly segment: FileSegment | null;
  /** Its times as the user left them. */
  readonly own: Span;
  readonly kept?: KeptAnnotation;
  /** Whether it has the times that it was imported with. */
  readonly unmoved: boolean;
  /** Absent on a symbolic tier. */
  slots?: readonly [TimeSlot, TimeSlot];
  parent?: Piece;
  previous?: Piece;
}

/** A tier that is to be written. */
export interface PlannedTier {
  readonly id: string;
  readonly track: FileTrack;
  readonly kept?: KeptTier;
  readonly parent?: PlannedTier;
  readonly stereotype?: Stereotype;
  /** The one label that it holds, where a track has a tier for each. */
  readonly label?: string;
  /** In order of time, without overlap. */
  readonly pieces: readonly Piece[];
}

export function toMillisecond(time: number): Micros {
  return (Math.round(time / MILLISECOND) * MILLISECOND + 0) as Micros;
}

/** ELAN makes no annotation shorter than a millisecond, so neither does this, unless the file had it so. */
export function pieceOf(segment: FileSegment): Piece {
  const kept = keptAnnotation(segment);
  const inFile = kept?.span;
  const unmoved = isUnmoved(segment, inFile);
  const own = unmoved ? ({ begin: inFile[0], end: inFile[1] } as Span) : segment;
  const begin = toMillisecond(own.begin);
  const shortest = unmoved && own.begin === own.end ? 0 : MILLISECOND;
  return { begin, end: Math.max(toMillisecond(own.end), begin + shortest) as Micros, segment, own, kept, unmoved };
}

/** A slot that had no time has none again, until its boundary is moved. */
export function slotAt(piece: Piece, side: 0 | 1): TimeSlot {
  const time = side === 0 ? piece.begin : piece.end;
  return { time, untimed: piece.kept?.untimed?.[side] === true && piece.kept.span?.[side] === time };
}
