import { mainTrack } from '../../annotation/main-track.ts';
import { byTime, type Span } from '../../annotation/time.ts';
import { formatTime, parseTime } from '../../annotation/timecode.ts';
import { Failure } from '../../failure.ts';
import { Line, linesOf } from '../fields.ts';
import type { FileRecording, FileTrack } from '../format.ts';

// What SRT and WebVTT share: blocks of an optional name, a line of times, and text.

export const SUBTITLES = 'subtitles';

const TIMES = /^(-?\d+:[\d:.,]+)\s*(?:[-–—]+ ?>|→)\s*(-?\d+:[\d:.,]+)(\s|$)/;
/** Meant as a line of times, even if it is not a valid one. */
const ATTEMPT = /^\d+:\d+:\d+[.,]\d+(\W+\d+:\d|$)|^\S*\d:\d\S*\s*-+>|-->\s*\d+:\d/;
const NUMBER = /^\d+$/;
const ASIDE = /^(NOTE|STYLE|REGION|WEBVTT)(\s|$)/;

export interface Cue extends Span {
  readonly text: string;
}

/** Cues are found by their times, since people leave out numbers and blank lines, and add others. */
export function readCues(text: string, file: string, dialect: 'SRT' | 'WebVTT'): Cue[] {
  const lines = linesOf(text).map((line) => line.trim());
  const starts: number[] = [];
  let isAside = false;
  lines.forEach((line, n) => {
    if (TIMES.test(line)) starts.push(n);
    if (line === '' || starts.at(-1) === n) isAside = false;
    else if (dialect === 'WebVTT' && !lines[n - 1] && ASIDE.test(line)) isAside = true;
    else if (!isAside && ATTEMPT.test(line.slice(0, 80))) {
      new Line(file, n + 1).fail(`"${line.slice(0, 80)}" is not a pair of times, as in 00:00:01.500 --> 00:00:03.000`);
    }
    if (isAside) lines[n] = '';
  });
  if (starts.length === 0 && lines.some(Boolean)) throw new Failure(`${file} is not ${dialect}: it has no cue times.`);

  const isDoubleSpaced = starts[0] > 1 && lines[starts[0] - 1] === '' && NUMBER.test(lines[starts[0] - 2]);
  const isNumbered = isDoubleSpaced || NUMBER.test(lines[starts[0] - 1] ?? '');
  /** The first line of the cue whose times are on this one. */
  const top = (start: number): number => {
    const above = start - (isDoubleSpaced && lines[start - 1] === '' ? 2 : 1);
    const startsBlock = lines[above - 1] === '';
    return (NUMBER.test(lines[above]) ? isNumbered || startsBlock : dialect === 'WebVTT' && startsBlock)
      ? above
      : start;
  };

  return starts.map((start, n) => {
    const body = lines.slice(start + 1, n + 1 < starts.length ? top(starts[n + 1]) : undefined);
    const stray = body.findIndex((each, k) => k > 1 && body[k - 1] === '' && NUMBER.test(each));
    if (stray >= 0) new Line(file, start + stray + 2).fail(`cue ${body[stray]} has no times`);
    const line = new Line(file, start + 1);
    const [begin, end] = TIMES.exec(lines[start])!
      .slice(1, 3)
      .map(
        (time) =>
          (time.startsWith('-') ? null : parseTime(time)) ?? line.fail(`"${time}" is not a time in a recording`),
      );
    return { ...line.span(begin, end), text: body.filter(Boolean).join('\n') };
  });
}

/** The subtitles, with the voices if those carry words. */
export function defaultTracks(tracks: readonly FileTrack[]): FileTrack[] {
  const subtitles = tracks.find(({ name }) => name === SUBTITLES);
  const voices = mainTrack(tracks, 'voices');
  if (!subtitles) return [];
  return voices && voices !== subtitles && voices.segments.some(({ note }) => note) ? [voices, subtitles] : [subtitles];
}

export interface Speech extends Cue {
  /** Empty where none is known. */
  readonly voice: string;
}

/** On a voices track the label is who speaks, and the note is what they say. On any other the label is the text. */
export function speechOf([{ tracks }]: readonly FileRecording[]): { cues: Speech[]; notes: string[] } {
  const cues = tracks.flatMap(({ role, segments }) =>
    segments.map(({ begin, end, label, note = '' }) =>
      role === 'voices' ? { begin, end, voice: label, text: note } : { begin, end, voice: '', text: label },
    ),
  );
  const notes: string[] = [];
  if (cues.some(({ begin, end }) => begin % 1000 !== 0 || end % 1000 !== 0)) {
    notes.push('Subtitles are timed in milliseconds, so times are rounded to those.');
  }
  if (tracks.some(({ role, segments }) => role !== 'voices' && segments.some(({ note }) => note))) {
    notes.push('Subtitles have no place for notes, which are left out.');
  }
  return { cues: cues.sort(byTime), notes };
}

export function writeTimes({ begin, end }: Span, decimalMark: string): string {
  const clock = (time: number): string => formatTime(time, 3, 'always').padStart(12, '0').replace('.', decimalMark);
  return `${clock(begin)} --> ${clock(end)}`;
}
