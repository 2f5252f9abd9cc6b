import { z } from 'zod';
import type { BoxKey } from '../annotation/box.ts';
import { byTime, fromSeconds, span, toSeconds } from '../annotation/time.ts';

import { Failure } from '../failure.ts';
import type { FileRecording, FileSegment, FileTrack, Format, Reading, Written } from './format.ts';
import { parseJson, shaped } from './json-text.ts';

const seconds = z.number().min(0).max(1e9);
const texts = z.union([z.array(z.string()), z.string().transform((text) => [text])]).optional();
const keyframe = z.object({
  time: seconds,
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
  enabled: z.boolean().default(true),
});
const REGION = z
  .object({
    start: seconds.optional(),
    end: seconds.optional(),
    sequence: z.array(keyframe).optional(),
    duration: seconds.optional(),
    labels: texts,
    choices: texts,
    text: texts,
  })
  .refine(({ start = 0, end = start }) => start <= end, 'the region ends before it begins');
const RESULT = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  from_name: z.string().default(''),
  type: z.string().default('labels'),
  score: z.number().nullish(),
  meta: z.object({ text: texts }).nullish(),
  value: z.record(z.string(), z.unknown()).default({}),
});
const passes = z
  .array(z.union([z.number(), z.object({ result: z.array(RESULT), was_cancelled: z.boolean().optional() })]))
  .default([]);
const TASK = z.looseObject({
  data: z.record(z.string(), z.unknown()).optional(),
  annotations: passes,
  predictions: passes,
});

type Result = z.infer<typeof RESULT>;
type Region = z.infer<typeof REGION>;

/** Label Studio's JSON and JSON-MIN exports. A task is a recording, and each control of an annotation a track. */
export const labelStudio = {
  id: 'label-studio',
  name: 'Label Studio JSON',
  extensions: ['json'],
  holdsRecordings: true,
  holdsTracks: true,
  omits: ['boxes'],
  read,
  write,
} satisfies Format;

function read(text: string, file: string): Reading {
  const parsed = parseJson(text, file);
  const untimed = new Set<string>();
  const recordings = shaped(z.array(TASK), [parsed].flat(), file).map((task, n): FileRecording => {
    const tracks: FileTrack[] = [];
    const done = [...task.annotations, ...task.predictions]
      .filter((pass) => typeof pass !== 'number')
      .filter((pass) => !pass.was_cancelled);
    for (const pass of task.data || done.length > 0 ? done : [{ result: minimalResults(task) }]) {
      const regionOf = (result: Result): Region =>
        shaped(REGION, result.value, file, [n, result.from_name, result.id ?? 'value']);
      const checked = !task.predictions.includes(pass);
      for (const [control, segments] of segmentsByControl(pass.result, regionOf, untimed)) {
        tracks.push({ name: control, segments: segments.map((segment) => ({ ...segment, checked })) });
      }
    }
    return { ...identify(task.data ?? task, n), tracks };
  });
  if (
    recordings.length > 0 &&
    recordings.every(({ tracks, media }) => tracks.length === 0 && !media) &&
    !text.includes('"annotations"')
  ) {
    throw new Failure(`${file} is neither Castline JSON nor an export of Label Studio.`);
  }
  const notes =
    untimed.size > 0
      ? [`Results in ${file} that have no times in seconds are left out: ${[...untimed].join(', ')}.`]
      : [];
  return { recordings, notes };
}

/** JSON-MIN has each control's regions beside the task's data. */
function minimalResults(task: Record<string, unknown>): Result[] {
  return Object.entries(task).flatMap(([control, values]) =>
    (Array.isArray(values) ? values : [])
      .filter((value) => value?.start !== undefined || value?.sequence)
      .map((value) => ({ from_name: control, type: 'labels', value })),
  );
}

/** Results with one id describe one region: its labels, and what was typed about it. */
function segmentsByControl(
  results: readonly Result[],
  regionOf: (result: Result) => Region,
  untimed: Set<string>,
): Map<string, FileSegment[]> {
  const controls = new Map<string, FileSegment[]>();
  const isTimed = ({ value, type, from_name: control }: Result): boolean => {
    const isInSeconds =
      (typeof value.start === 'number' && typeof value.end === 'number') || Array.isArray(value.sequence);
    if (!isInSeconds) untimed.add(control || type);
    return isInSeconds;
  };
  for (const parts of Map.groupBy(results.filter(isTimed), (result) => result.id ?? result).values()) {
    const regions = parts.map((result) => ({ result, ...regionOf(result) }));
    const named = regions.filter(({ labels, choices }) => labels?.length || choices?.length);
    const typed = regions.flatMap(({ text }) => text ?? []).join('\n');
    for (const region of named.length > 0 ? named : regions.slice(0, 1)) {
      const { from_name: control, score, meta } = region.result;
      const labels = named.length > 0 ? [...(region.labels ?? []), ...(region.choices ?? [])] : [typed];
      const note = [named.length > 0 ? typed : '', ...(meta?.text ?? [])].filter(Boolean).join('\n');
      const confidence = typeof score === 'number' && score >= 0 && score <= 1 ? score : null;
      if (!controls.has(control)) controls.set(control, []);
      for (const place of placesOf(region)) {
        for (const label of labels) controls.get(control)!.push({ ...place, label, note, confidence });
      }
    }
  }
  return controls;
}

/** A box is shown from a keyframe until one that is not enabled, or else until the video ends. */
function placesOf({
  start = 0,
  end = 0,
  sequence,
  duration = 0,
}: Region): Pick<FileSegment, 'begin' | 'end' | 'boxes'>[] {
  if (!sequence) return [span(fromSeconds(start), fromSeconds(end))];
  const places = [];
  let boxes: BoxKey[] = [];
  for (const [n, { time, x, y, width, height, enabled }] of sequence
    .toSorted((first, second) => first.time - second.time)
    .entries()) {
    // A box that was drawn up or to the left has a negative size.
    const corner = { x: Math.min(x, x + width) / 100, y: Math.min(y, y + height) / 100 };
    boxes.push({ time: fromSeconds(time), ...corner, width: Math.abs(width) / 100, height: Math.abs(height) / 100 });
    if (enabled && n < sequence.length - 1) continue;
    places.push({ ...span(boxes[0].time, fromSeconds(enabled ? Math.max(time, duration) : time)), boxes });
    boxes = [];
  }
  return places;
}

function identify(data: Record<string, unknown>, n: number): Pick<FileRecording, 'id' | 'media'> {
  const isPath = (value: unknown): value is string =>
    typeof value === 'string' && /^[^\n]*\.\w{2,4}($|\?)/.test(value.slice(0, 2000));
  const url = [data.audio, data.video, data.url, ...Object.values(data)].find(isPath);
  const id = typeof data.recording === 'string' && (data.recording !== url || 'audio' in data) ? data.recording : '';
  if (!url || url === id) return { id: id || (n > 0 ? `task-${n + 1}` : '') };
  // Local files are served by a query, and an upload gets a random prefix.
  const path = url.replace(/^\/data\/local-files\/\?d=/, '').replace(/^\/data\/upload\/\d+\/[\da-f]{8}-/, '');
  return { id, media: { path } };
}

/** Label Studio serves local files from a folder that its user chooses. */
function urlOf(path: string): string {
  return /^https?:/.test(path) ? path : `/data/local-files/?d=${encodeURIComponent(path.split(/[\\/]/).at(-1)!)}`;
}

function write(recordings: readonly FileRecording[]): Written {
  const tasks = recordings.map(({ id, media, tracks }) => {
    const result = tracks.flatMap(({ name, segments }, track) =>
      segments.toSorted(byTime).map(({ begin, end, label, note, confidence }, n) => ({
        id: `${track}-${n}`,
        from_name: name,
        to_name: 'audio',
        type: 'labels',
        value: { start: toSeconds(begin), end: toSeconds(end), channel: 0, labels: [label] },
        score: confidence ?? undefined,
        meta: note ? { text: [note] } : undefined,
      })),
    );
    const audio = media ? urlOf(media.path) : '';
    return { data: { audio, recording: id }, annotations: [{ result }] };
  });
  const controls = new Set(recordings.flatMap(({ tracks }) => tracks.map(({ name }) => `"${name}"`)));
  const setUp = `In Label Studio, the project needs an Audio tag named "audio", and a Labels tag for each of ${[...controls].join(', ')}.`;
  return { text: `${JSON.stringify(tasks, null, 1)}\n`, notes: [setUp] };
}
