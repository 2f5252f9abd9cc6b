import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { extname, join, parse, resolve } from 'node:path';
import { app } from 'electron';
import type { Media } from '#app/annotation/recording.ts';
import type { Added } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { isAnnotationFile } from '#app/formats/formats.ts';
import { findMediaFiles } from '../exchange/media-files.ts';
import { WorkerChannel, WorkerEnded } from '../jobs/worker-channel.ts';
import type { Project } from '../store/project.ts';
import type { Desk } from './desk.ts';
import type { MediaWorker } from './media-worker.ts';
import { MEDIA_WORKER, spawn } from './workers.ts';

export const PROJECT_EXTENSION = '.castline';
export const NOTHING_ADDED: Added = { recordingIds: [], failures: [] };

/** Where a project goes that the user has not placed. */
export function projectsFolder(): string {
  const folder = join(app.getPath('documents'), 'Castline');
  mkdirSync(folder, { recursive: true });
  return folder;
}

function projectNamedAfter(path: string): string {
  return join(projectsFolder(), parse(path).name + PROJECT_EXTENSION);
}

/** Brings projects and media into the window. */
export class Library {
  readonly #desk: Desk;
  readonly #worker: WorkerChannel<MediaWorker>;

  constructor(desk: Desk, worker: WorkerChannel<MediaWorker>) {
    this.#desk = desk;
    this.#worker = worker;
  }

  async open(paths: readonly string[], shownRecordingId?: string): Promise<Added> {
    const isProject = (path: string): boolean => extname(path).toLowerCase() === PROJECT_EXTENSION;
    const project = paths.find(isProject);
    if (project) this.#desk.open(resolve(project), false);

    const { files, failures } = await findMediaFiles(
      paths.filter((path) => !isProject(path) && !isAnnotationFile(path)),
    );
    const found: Media[] = [];
    for (const file of files) {
      try {
        found.push(await this.#worker.call('probe', file));
      } catch (error) {
        failures.push(error instanceof WorkerEnded ? `${file} cannot be read: ${error.message}.` : messageOf(error));
      }
    }
    const recordingIds = found.map((media) => this.#projectFor(paths[0]).addRecording(media).id);
    if (found.length > 0) this.#desk.changed([]);

    // Annotations that come with one recording are about it. Those that come with several go by their names.
    const shown = project || found.length > 1 ? undefined : (recordingIds[0] ?? shownRecordingId);
    const imports = await this.import(paths.filter(isAnnotationFile), shown);
    return {
      ...imports,
      recordingIds: [...new Set([...imports.recordingIds, ...recordingIds])],
      failures: [...failures, ...imports.failures],
    };
  }

  /** Each file is one step of the history. A bad one is left out whole, and the rest go on. */
  async import(files: readonly string[], shownRecordingId?: string): Promise<Added> {
    const [recordingIds, failures, imported, notes]: string[][] = [[], [], [], []];
    const desk = this.#desk;
    const importer = new WorkerChannel<MediaWorker>(spawn, MEDIA_WORKER);
    for (const file of files) {
      try {
        const create = !desk.isOpen;
        const projectPath = create ? projectNamedAfter(file) : desk.project.path;
        const request = { file, projectPath, create, fallbackRecording: shownRecordingId };
        const done = await desk.lend(() => importer.call('import', request));
        if (create) desk.open(projectPath, false);
        recordingIds.push(...done.recordingIds);
        imported.push(done.summary);
        notes.push(...done.notes);
      } catch (error) {
        const isExplained = error instanceof Failure && !(error instanceof WorkerEnded);
        failures.push(isExplained ? error.message : `Importing ${file} failed: ${messageOf(error)}.`);
      }
    }
    importer.stop();
    desk.poll();
    return { recordingIds: [...new Set(recordingIds)], failures, imported, notes };
  }

  /** The open project, or else one named after this file. */
  #projectFor(path: string): Project {
    if (!this.#desk.isOpen) this.#desk.open(projectNamedAfter(path), true);
    return this.#desk.project;
  }

  /** The sample gets a project of its own, and a copy beside it that outlives this installation. */
  async openSample(): Promise<Added> {
    const copy = join(projectsFolder(), 'quiz.mp4');
    if (!existsSync(copy)) copyFileSync(join(import.meta.dirname, '../resources/sample/quiz.mp4'), copy);
    this.#desk.open(join(projectsFolder(), `Sample${PROJECT_EXTENSION}`), true);
    const added = await this.open([copy]);
    for (const { id, analysed } of this.#desk.project.recordings()) {
      if (added.recordingIds.includes(id) && !analysed) this.#desk.queue.add(id);
    }
    return added;
  }

  /** Recognises missing media by their content, whatever they are now called. Gives how many it found. */
  async findMoved(folder: string): Promise<number> {
    const { project } = this.#desk;
    const wanted = new Set(project.recordings().flatMap(({ missing, media }) => (missing ? media!.fingerprint : [])));
    const before = wanted.size;
    for (const file of (await findMediaFiles([folder])).files) {
      if (wanted.size === 0) break;
      const fingerprint = await this.#worker.call('fingerprint', file).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
      });
      if (fingerprint && wanted.delete(fingerprint)) project.addRecording(await this.#worker.call('probe', file));
    }
    this.#desk.changed([]);
    return before - wanted.size;
  }
}
