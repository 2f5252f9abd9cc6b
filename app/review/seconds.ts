import { lengthOf, toSeconds, totalLength, type Span } from '../annotation/time.ts';

export function secondsOf(span: Span): number {
  return toSeconds(lengthOf(span));
}

export function totalSeconds(spans: readonly Span[]): number {
  return toSeconds(totalLength(spans));
}
