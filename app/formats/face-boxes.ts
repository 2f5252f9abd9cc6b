import { type Box, boxAt } from '../annotation/box.ts';
import type { FrameTimes } from '../annotation/frames.ts';
import { mainTrack } from '../annotation/main-track.ts';
import type { PictureStream } from '../annotation/recording.ts';
import { support } from '../annotation/time.ts';
import { bisect } from '../annotation/timeline.ts';
import { Failure } from '../failure.ts';
import { writeTable } from './csv.ts';
import { fileNameFrom } from './file-name.ts';
import { type FileRecording, type FileSegment, type FileTrack, writeSeconds, type Written } from './format.ts';
import { layersOf } from './layers.ts';

/** The box at each frame that begins within a segment, cut to the picture. */
function* framesOf({ begin, end, boxes }: FileSegment, frames: FrameTimes): Generator<[frame: number, box: Box]> {
  if (!boxes) return;
  const within = (value: number): number => Math.min(1, Math.max(0, value));
  for (let frame = bisect(frames.length, (index) => frames[index] >= begin); frames[frame] < end; frame++) {
    const { x, y, width, height } = boxAt(boxes, frames[frame]);
    const box = {
      x: within(x),
      y: within(y),
      width: within(x + width) - within(x),
      height: within(y + height) - within(y),
    };
    if (box.width > 0 && box.height > 0) yield [frame, box];
  }
}

/** AVA-ActiveSpeaker's rows: each segment is an entity, which speaks while a voice that is linked to it is heard. */
export function writeAva(recording: FileRecording, faces: FileTrack, frames: FrameTimes): Written {
  const voices = mainTrack(recording.tracks, 'voices');
  if (!voices)
    throw new Failure(
      `"${recording.id}" has no voices track, so nothing says who speaks: find its voices, or export MOT.`,
    );
  const turns = Map.groupBy(voices.segments, ({ label }) => label);
  const speech = new Map(
    Array.from(new Set(faces.segments.map(({ label }) => label)), (face) => [
      face,
      support([...voicesOf(face, faces, voices, recording)].flatMap((voice) => turns.get(voice) ?? [])),
    ]),
  );
  const rows = faces.segments.flatMap((segment, n) => {
    const spans = speech.get(segment.label)!;
    const entity = `${recording.id}_${fileNameFrom(segment.label)}:${n + 1}`;
    return Array.from(framesOf(segment, frames), ([frame, { x, y, width, height }]) => {
      const time = frames[frame];
      const speaks = spans[bisect(spans.length, (index) => spans[index].end > time)]?.begin <= time;
      const corners = [x, y, x + width, y + height].map((value) => value.toFixed(4));
      return [recording.id, writeSeconds(time), ...corners, speaks ? 'SPEAKING_AUDIBLE' : 'NOT_SPEAKING', entity];
    });
  });
  const silent = [...speech].filter(([, spans]) => spans.length === 0).length;
  const note = `In "${recording.id}", faces with no voice linked to them are written as not speaking (${silent} of ${speech.size}).`;
  return { text: writeTable(rows), notes: silent > 0 ? [note] : [] };
}

/** Those that a link, a person or the same name ties to a face. */
function voicesOf(face: string, faces: FileTrack, voices: FileTrack, { links = [] }: FileRecording): Set<string> {
  const person = faces.labels?.find(({ text }) => text === face)?.personKey;
  return new Set([
    ...(face ? [face] : []),
    ...links.filter((link) => link.face === face).map(({ voice }) => voice),
    ...(voices.labels ?? [])
      .filter(({ personKey }) => person !== undefined && personKey === person)
      .map(({ text }) => text),
  ]);
}

/** MOTChallenge's rows, in which frames, ids and pixels count from 1. A label seen twice at once takes a second id. */
export function writeMot(faces: FileTrack, frames: FrameTimes, picture: PictureStream): Written {
  const boxed = faces.segments.filter(({ boxes }) => boxes);
  const byLabel = Map.groupBy(boxed, (segment) => segment.label || segment);
  const objects = [...byLabel.values()].flatMap((own) => layersOf(own));
  const rows = objects.flatMap((segments, n) =>
    segments.flatMap((segment) =>
      Array.from(framesOf(segment, frames), ([frame, { x, y, width, height }]) => {
        const pixels = [x * picture.width + 1, y * picture.height + 1, width * picture.width, height * picture.height];
        return { frame, text: `${frame + 1},${n + 1},${pixels.map((value) => value.toFixed(2)).join()},1,-1,-1,-1\n` };
      }),
    ),
  );
  const key = objects.flatMap(([{ label }], n) => (label ? `${n + 1} is "${label}"` : []));
  return {
    text: rows
      .sort((first, second) => first.frame - second.frame)
      .map(({ text }) => text)
      .join(''),
    notes: key.length > 0 ? [`MOT has numbers for names: ${key.join(', ')}.`] : [],
  };
}
