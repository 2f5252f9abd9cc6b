import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { analysedSound } from '#app/annotation/analysed-sound.ts';
import { uniqueName } from '#app/annotation/unique-name.ts';
import { Failure } from '#app/failure.ts';
import { writerFor } from '#app/formats/formats.ts';
import type { Card } from '#app/teaching/card.ts';
import type { Wishes } from '#app/teaching/subject.ts';
import { findMediaFiles, MEDIA_EXTENSIONS, STILL_EXTENSIONS } from '../exchange/media-files.ts';
import { readTextFile } from '../exchange/read-index.ts';
import { checkExportPlace, writeExport } from '../exchange/write-export.ts';
import { openProject, type Project } from '../store/project.ts';
import { writeApplied } from '../teaching/applied-file.ts';
import { Delivery } from '../teaching/deliver.ts';
import type { Place } from '../teaching/material.ts';
import type { Applied } from '../teaching/worker.ts';
import { ProgressBar } from './progress-bar.ts';
import { startPupil } from './pupil.ts';
import { readTranscripts } from './transcripts.ts';

interface Applying {
  readonly project?: string;
  readonly output?: string;
  readonly format?: string;
  readonly whole?: boolean;
  readonly track?: string;
  readonly use?: Wishes['use'];
  /** Paths. */
  readonly transcript?: string;
  readonly pronunciations?: string;
}

interface Batch {
  readonly card: Card;
  readonly files: readonly string[];
  readonly whole: boolean;
  run(places: readonly Place[]): AsyncIterable<[Place, Applied]>;
  isStopped(): boolean;
  readonly bar: ProgressBar;
}

export async function apply(
  modelPath: string,
  paths: readonly string[],
  { project, output, format, whole = false, track, use, transcript, pronunciations }: Applying,
  workerPath: string,
): Promise<void> {
  if (project === undefined && output === undefined)
    throw new Failure('Say where the labels go: into a project with -p, or into a file with -o.');
  const bar = new ProgressBar();
  using pupil = startPupil(workerPath, bar);
  const model = await pupil.open(modelPath);
  if (!model) return;
  if ((use ?? transcript) && model.card.subject !== 'words')
    throw new Failure(
      `--${use ? 'use' : 'transcript'} needs a model of words, and this is one of ${model.card.subject}.`,
    );
  const fail = (sentence: string): void => {
    bar.clear();
    console.error(sentence);
    process.exitCode ??= 1;
  };
  const takesStills = model.card.needs === 'picture';
  const found = await findMediaFiles(paths, [...MEDIA_EXTENSIONS, ...(takesStills ? STILL_EXTENSIONS : [])]);
  found.failures.forEach((sentence) => fail(sentence));
  const files = [...new Set(found.files.map((file) => resolve(file)))];
  const transcripts = transcript ? await readTranscripts(transcript, files) : undefined;
  const own = pronunciations && (await readTextFile(pronunciations)).text;
  const withWishes = (place: Place): Place => ({
    ...place,
    wishes: { use, transcript: transcripts?.get(place.path), pronunciations: own },
  });
  const batch: Batch = {
    card: { ...model.card, track: track ?? model.card.track },
    files,
    whole,
    run: (places) => pupil.apply(model, places.map(withWishes), whole, fail),
    isStopped: () => pupil.isStopped,
    bar,
  };
  const inputs = [modelPath, transcript, pronunciations].filter((path) => path !== undefined);
  await (output === undefined ? intoProject(batch, project!) : intoFile(batch, output, format, inputs));
}

/** A file that fails is left out. An interrupted run writes nothing. */
async function intoFile(
  batch: Batch,
  output: string,
  formatId: string | undefined,
  inputs: readonly string[],
): Promise<void> {
  const { card, files, whole, bar } = batch;
  const format = writerFor(output, formatId);
  if (files.length > 1 && !format.holdsRecordings)
    throw new Failure(`${output} cannot hold ${files.length} recordings, as a file of ${format.name} holds one.`);
  const sources = [...inputs, ...files];
  await checkExportPlace(output, sources);
  const all = new Map<string, Applied>();
  for await (const [{ path }, applied] of batch.run(files.map((path) => ({ path })))) {
    const id = uniqueName(parse(path).name, (each) => all.has(each));
    bar.clear();
    if (id !== parse(path).name) console.error(`${path} is called "${id}", as another file has its name.`);
    all.set(id, applied);
  }
  bar.clear();
  if (all.size === 0 || batch.isStopped()) return;
  const { text, notes } = writeApplied(all, card, whole, format, output);
  await writeExport(output, text, sources);
  for (const note of notes) console.error(note);
}

/** An interrupted run keeps the recordings that it has done. A project is created only once there is one to keep. */
async function intoProject(batch: Batch, path: string): Promise<void> {
  const places = existsSync(path) ? placesIn(path, batch.files) : batch.files.map((file) => ({ path: file }));
  let project: Project | undefined;
  let delivery: Delivery | undefined;
  try {
    for await (const [, applied] of batch.run(places)) {
      project ??= openProject(path, { create: true });
      delivery ??= new Delivery(project, batch.card);
      if (delivery.add(project.addRecording(applied.media).id, applied)) save(delivery, batch);
    }
    if (delivery) save(delivery, batch);
  } finally {
    project?.close();
  }
}

/** Each file with the sound stream that the project has analysed. */
function placesIn(path: string, files: readonly string[]): Place[] {
  const project = openProject(path, { create: true });
  try {
    const known = new Map(project.recordings().map(({ id, media }) => [media?.path, { id, media: media! }]));
    return files.map((file) => {
      const recording = known.get(file);
      return { path: file, stream: recording && analysedSound(recording.media, project.tracks(recording.id)) };
    });
  } finally {
    project.close();
  }
}

function save(delivery: Delivery, { card, whole, bar }: Batch): void {
  delivery.save();
  bar.clear();
  const hasCurves = card.report.kind === 'affect' && !whole;
  for (const { recordingId, count } of delivery.counts.splice(0))
    console.log(`${recordingId}: ${hasCurves ? 'valence, arousal' : `${card.track}, ${count} proposed`}`);
  for (const note of delivery.notes.splice(0)) console.error(note);
  if (delivery.hasRefusals) process.exitCode ??= 1;
}
