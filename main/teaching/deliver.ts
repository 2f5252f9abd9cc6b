import { contentsOf } from '#app/annotation/contents.ts';
import type { Change } from '#app/annotation/edit.ts';
import { Failure } from '#app/failure.ts';
import type { Card } from '#app/teaching/card.ts';
import { originOf, propose, proposeAligned } from '#app/teaching/propose.ts';
import type { Proposed } from '#app/teaching/requests.ts';
import { AXES } from '#app/teaching/subject.ts';
import type { Project } from '../store/project.ts';
import type { Applied } from './worker.ts';

/** Each save is a step of the history that comes between the user's own, so there are few, and none is huge. */
const MOST_WAITING_SEGMENTS = 5000;
const LONGEST_WAIT_MS = 60_000;

/** Saves what a model finds in a project's recordings. The first is saved at once, so that its review can begin. */
export class Delivery implements Proposed {
  readonly counts: Proposed['counts'][number][] = [];
  readonly notes: string[] = [];
  /** Whether some recording's track could not take its proposals. */
  hasRefusals = false;
  readonly #project: Project;
  readonly #card: Card;
  readonly #waiting = new Map<string, Applied>();
  #due = 0;

  constructor(project: Project, card: Card) {
    this.#project = project;
    this.#card = card;
  }

  /** Says whether it is time to save. */
  add(recordingId: string, applied: Applied): boolean {
    this.#waiting.set(recordingId, applied);
    const segments = this.#waiting.values().reduce((sum, each) => sum + each.segments.length, 0);
    return segments >= MOST_WAITING_SEGMENTS || performance.now() >= this.#due;
  }

  /** Gives the recordings that were waiting. */
  save(): string[] {
    const waiting = [...this.#waiting];
    const ids = waiting.map(([id]) => id);
    this.#waiting.clear();
    this.#due = performance.now() + LONGEST_WAIT_MS;
    // Planned inside the transaction, on the tracks as they are by now.
    this.#project.applyTo([], () => ({
      name: `Propose “${this.#card.track}”`,
      recordingId: ids.length === 1 ? ids[0] : null,
      keepsRedo: true,
      changes: waiting.flatMap(([id, applied]) => this.#plan(id, applied)),
    }));
    for (const [id, { curves }] of waiting) {
      if (!curves) continue;
      const origin = originOf(this.#card);
      const tracks = AXES.map((axis) => ({
        name: axis,
        role: 'other' as const,
        origin,
        segments: [],
        curve: curves[axis],
      }));
      this.#project.saveFindings(id, tracks);
    }
    return ids;
  }

  #plan(recordingId: string, { segments, phones, curves }: Applied): readonly Change[] {
    const note = (sentence: string): void => void this.notes.push(`${recordingId}: ${sentence}`);
    if (curves && segments.length === 0) {
      this.counts.push({ recordingId, count: 0 });
      return [];
    }
    const contents = contentsOf(this.#project.annotations(recordingId));
    try {
      const labelled = segments.filter(({ label }) => label !== '');
      const { changes, count, notes } = phones
        ? proposeAligned(contents, recordingId, this.#card, labelled, phones)
        : propose(contents, recordingId, this.#card, labelled);
      notes.forEach(note);
      this.counts.push({ recordingId, count });
      return changes;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      note(error.message);
      this.hasRefusals = true;
      return [];
    }
  }
}
