import { basename } from 'node:path';
import type { Trajectories } from '#app/analysers/talking-head/comparison.ts';
import type { Media } from '#app/annotation/recording.ts';
import { Failure, messageOf } from '#app/failure.ts';
import type { Activity } from '#app/teaching/requests.ts';
import { WorkerChannel, WorkerEnded, type Spawn } from '../jobs/worker-channel.ts';
import type { Speech } from '../talking-head/speech.ts';
import type { Place } from './material.ts';
import type { TeachRequest } from './teach.ts';
import type { Applied, HeldModel, News, TeachingWorker } from './worker.ts';

export interface Watcher {
  progress(activity: Activity): void;
  /** Each sentence comes once. */
  say(sentence: string): void;
}

/** One run of teaching or applying, in a process of its own. Once it is stopped, every call gives null. */
export class Pupil implements Disposable {
  readonly #worker: WorkerChannel<TeachingWorker>;
  readonly #watcher: Watcher;
  readonly #said = new Set<string>();
  #held: HeldModel | null = null;
  #isStopped = false;

  constructor(spawn: Spawn, workerPath: string, watcher: Watcher) {
    this.#worker = new WorkerChannel(spawn, workerPath);
    this.#watcher = watcher;
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  teach(request: TeachRequest): Promise<HeldModel | null> {
    return this.#attempt(`Teaching from ${basename(request.examples)}`, () =>
      this.#worker.call('teach', request, (news) => this.#hear(news)),
    );
  }

  open(path: string): Promise<HeldModel | null> {
    return this.#attempt(`Opening ${path}`, () => this.#worker.call('open', path));
  }

  /** One file after another. One that fails, or ends the worker, costs only itself, and `fail` is told why. */
  async *apply<Each extends Place>(
    model: HeldModel,
    places: readonly Each[],
    whole: boolean,
    fail: (sentence: string) => void,
  ): AsyncGenerator<[Each, Applied]> {
    for (const [done, place] of places.entries()) {
      const file = basename(place.path);
      const name = `Labelling ${file}${places.length > 1 ? ` (${done + 1} of ${places.length})` : ''}`;
      const overall = ({ share }: { share: number }): Activity => ({ name, share: (done + share) / places.length });
      const applied = await this.#attempt(`Labelling ${file}`, async () => {
        this.#watcher.progress(overall({ share: 0 }));
        await this.#hold(model);
        return this.#worker.call('apply', { place, whole }, (news) => this.#hear(news, overall));
      }).catch((error: unknown) => void fail(messageOf(error)));
      if (applied) yield [place, applied];
    }
  }

  /** Gives the path that was written. */
  speak(model: HeldModel, speech: Speech): Promise<string | null> {
    return this.#attempt(`Making ${basename(speech.path)}`, async () => {
      await this.#hold(model);
      await this.#worker.call('speak', speech, (news) => this.#hear(news));
      return speech.path;
    });
  }

  compare(model: HeldModel, speech: Speech, media: Media): Promise<Trajectories | null> {
    return this.#attempt('Making the video', async () => {
      await this.#hold(model);
      return this.#worker.call('compare', { speech, media }, (news) => this.#hear(news));
    });
  }

  stop(): void {
    this.#isStopped = true;
    this.#worker.stop();
  }

  [Symbol.dispose](): void {
    this.stop();
  }

  async #hold(model: HeldModel): Promise<void> {
    if (this.#held !== model) await this.#worker.call('hold', model.text);
    this.#held = model;
  }

  #hear(news: News, scaled = (activity: Activity): Activity => activity): void {
    if (!('warning' in news)) this.#watcher.progress(scaled(news));
    else if (this.#said.size < this.#said.add(news.warning).size) this.#watcher.say(news.warning);
  }

  async #attempt<Result>(activity: string, work: () => Promise<Result>): Promise<Result | null> {
    try {
      return this.#isStopped ? null : await work();
    } catch (error) {
      if (this.#isStopped) return null;
      if (error instanceof WorkerEnded) this.#held = null;
      else if (error instanceof Failure) throw error;
      throw new Failure(`${activity} failed: ${messageOf(error).replace(/\.$/, '')}.`);
    }
  }
}
