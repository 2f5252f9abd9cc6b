import type { ElectronApplication } from '@playwright/test';
import { contentsOf } from '#app/annotation/contents.ts';
import { added } from '#app/annotation/edit.ts';
import { newId } from '#app/annotation/id.ts';
import { span } from '#app/annotation/time.ts';
import { newTrack } from '#app/annotation/track-edits.ts';
import type { Added, Requests } from '#app/api.ts';
import { Failure } from '#app/failure.ts';
import { TABLE_ROWS } from './inputs.ts';
import type { Work } from './inspect.ts';
import type { Round } from './round.ts';

/** The most segments in one edit: enough to span several pages of the file. */
const LARGEST_EDIT = 400;
/** One step in so many is an import, and one an undo. */
const ODDS = { import: 40, undo: 5 };
const NOTHING = contentsOf({ tracks: [], labels: [], segments: [], pieces: [], links: [], people: [] });

/** Edits, imports and undoes from within the app's page, as fast as it answers, and keeps its own account. */
export class Annotator {
  readonly #app: ElectronApplication;
  readonly #round: Round;
  /** The work after each step of the history. */
  #history: readonly Work[] = [{}];
  /** What the work will be if the step that has not been answered took effect. */
  underWay: Work = {};

  constructor(app: ElectronApplication, round: Round) {
    this.#app = app;
    this.#round = round;
  }

  get acknowledged(): Work {
    return this.#history.at(-1)!;
  }

  /** Goes by way of main, since Playwright does not take up a page that has died and come back. */
  run<Result>(script: string): Promise<Result> {
    return this.#app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      script,
    );
  }

  async request<Name extends keyof Requests>(name: Name, ...args: unknown[]): Promise<ReturnType<Requests[Name]>> {
    const call = `window.castline.request(...${JSON.stringify([name, ...args])})`;
    const reply = await this.run<{ value: ReturnType<Requests[Name]> } | { failure: string }>(call);
    if ('failure' in reply) throw new Failure(reply.failure);
    return reply.value;
  }

  /** Throws a Failure if the app refuses the step. */
  async step(): Promise<void> {
    const round = this.#round;
    if (round.below(ODDS.import) === 0) {
      return this.#take(this.#with('table 0', TABLE_ROWS), async () => {
        const { failures }: Added = await this.request('openPaths', [round.inputs.tables[0]]);
        if (failures.length > 0) throw new Failure(failures[0]);
      });
    }
    if (round.below(ODDS.undo) > 0 || this.#history.length === 1) return this.edit();
    return this.#take(this.#history.slice(0, -1), () => this.request('travel', 'undo'));
  }

  edit(): Promise<void> {
    const label = `edit ${newId()}`;
    const origin = { by: 'annotator', annotator: '' } as const;
    const track = newTrack(NOTHING, { recordingId: 'talk', name: label, role: 'other', layout: 'packed', origin });
    const fields = { trackId: track.id, label, confidence: null, checked: true, note: '', boxes: null };
    const segments = Array.from({ length: 1 + this.#round.below(LARGEST_EDIT) }, (_, n) =>
      added('segments', { id: newId(), ...span(n * 1000, (n + 1) * 1000), ...fields }),
    );
    const edit = JSON.stringify({ name: label, recordingId: 'talk', changes: [added('tracks', track), ...segments] });
    return this.#take(this.#with(label, segments.length), () => this.request('applyEdit', edit));
  }

  #with(label: string, count: number): Work[] {
    return [...this.#history, { ...this.acknowledged, [label]: (this.acknowledged[label] ?? 0) + count }];
  }

  async #take(history: readonly Work[], ask: () => Promise<unknown>): Promise<void> {
    this.underWay = history.at(-1)!;
    await ask();
    this.#history = history;
    this.#round.acknowledged++;
  }
}
