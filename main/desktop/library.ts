import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { extname, join, parse, resolve } from 'node:path';
import { app } from 'electron';
import type { Media } from '#app/annotation/recording.ts';
import type { Added } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { findMediaFiles } from '../exchange/media-files.ts';
import { WorkerEnded, type WorkerChannel } from '../jobs/worker-channel.ts';
import type { Desk } from './desk.ts';
import type { MediaWorker } from './media-worker.ts';

export const PROJECT_EXTENSION = '.castline';
export const NOTHING_ADDED: Added = { recordingIds: [], failures: [] };

/** Where a project goes that the user has not placed. */
export function projectsFolder(): string {
  const folder = join(app.getPath('documents'), 'Castline');
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Brings projects and media into the window. */
export class Library {
  readonly #desk: Desk;
  readonly #worker: WorkerChannel<MediaWorker>;

  constructor(desk: Desk, worker: WorkerChannel<MediaWorker>) {
    this.#desk = desk;
    this.#worker = worker;
  }

  async open(paths: readonly string[]): Promise<Added> {
    const isProject = (path: string): boolean => extname(path).toLowerCase() === PROJECT_EXTENSION;
    const project = paths.find(isProject);
    if (project) this.#desk.open(resolve(project), false);

    const { files, failures } = await findMediaFiles(paths.filter((path) => !isProject(path)));
    const found: Media[] = [];
    for (const file of files) {
      try {
        found.push(await this.#worker.call('probe', file));
      } catch (error) {
        failures.push(error instanceof WorkerEnded ? `${file} cannot be read: ${error.message}.` : messageOf(error));
      }
    }
    if (found.length === 0) return { recordingIds: [], failures };
    if (!this.#desk.isOpen) this.#desk.open(join(projectsFolder(), parse(paths[0]).name + PROJECT_EXTENSION), true);
    const recordingIds = found.map((media) => this.#desk.project.addRecording(media).id);
    this.#desk.changed([]);
    return { recordingIds, failures };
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
