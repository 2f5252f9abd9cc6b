import { fromSeconds, micros, type Micros, type Span } from '../../../annotation/time.ts';
import type { Frame } from '../../inputs.ts';
import { centreOf, type Area, type Size } from '../areas.ts';
import type { Detection } from '../detection/detector.ts';
import { BRIEFEST } from './face-tracks.ts';
import { qualityOf, takeView, type View } from './views.ts';
import { Wearer } from './wearer.ts';

/** How long a face may go unseen, behind a hand or turned away, and be taken for the same when it is seen again. */
const PATIENCE = fromSeconds(1.2);
/** How long a costume alone may carry its wearer. */
const LONGEST_CARRY = fromSeconds(30);
/** A costume is given up within this many head heights of another face, whose own it may be. */
const ELBOW_ROOM = 1.3;
/** The ages of a trail at which its legs end. It keeps the best view of each leg, and takes no face after the last. */
const LEG_ENDS = [1.5, 5, 12].map(fromSeconds);
/** How much better a view must be to be worth copying. */
const WORTHWHILE_GAIN = 1.1;

export interface Sighting extends Detection {
  readonly time: Micros;
}

/** One face, followed by its place alone for a few seconds in which the picture did not jump. */
export interface Trail extends Span {
  /** Where the face was found, or where the costume put the head. */
  readonly places: readonly Pick<Sighting, 'time' | 'area'>[];
  readonly views: readonly View[];
  readonly carriedFrom?: Micros;
}

/** What one look found. What changed since the look before is taken to have changed at `between`. */
export interface Look {
  readonly frame: Frame;
  readonly picture: Size;
  readonly faces: readonly Detection[];
  readonly between: Micros;
  /** A fade or a flash washes the picture out, and makes a poor view of any face. */
  readonly vividness: number;
}

export class OpenTrail {
  readonly #begin: Micros;
  readonly #places: Trail['places'][number][] = [];
  /** By leg. */
  readonly #views = new Map<number, View>();
  #face: Sighting | null = null;
  /** When the face was last in sight, and when the costume was, once a look has missed them. */
  #lost: Micros | null = null;
  #gone: Micros | null = null;
  #wearer?: Wearer | null;

  constructor(begin: Micros) {
    this.#begin = begin;
  }

  /** As the last look found it, if it did. */
  get face(): Sighting | null {
    return this.#face;
  }

  get place(): Area {
    return this.#places.at(-1)!.area;
  }

  get isCarried(): boolean {
    return this.#lost !== null && this.#gone === null;
  }

  /** A face that is found in its place from now on begins a new trail, to be compared with this one. */
  isSpent(now: Micros): boolean {
    return now - this.#begin >= LEG_ENDS.at(-1)! || (this.#lost !== null && now - this.#lost > PATIENCE);
  }

  extend(face: Detection, { frame, picture, faces, vividness }: Look): void {
    this.#lost = this.#gone = null;
    this.#face = { ...face, time: frame.begin };
    this.#places.push(this.#face);
    const leg = LEG_ENDS.findIndex((age) => frame.begin - this.#begin < age);
    const merit = vividness * qualityOf(face, picture);
    if (merit <= WORTHWHILE_GAIN * (this.#views.get(leg)?.merit ?? 0)) return;
    const others = faces.filter((other) => other !== face).map((other) => other.area);
    this.#views.set(leg, takeView(frame, picture, face, others, merit));
    this.#wearer = undefined;
  }

  /** The look did not find the face, so the costume is followed for as long as it can be. */
  miss(look: Look): void {
    this.#face = null;
    this.#lost ??= look.between;
    // A glimpse must not grow into an appearance.
    const mayCarry = this.#lost - this.#begin >= BRIEFEST && look.frame.begin - this.#lost < LONGEST_CARRY;
    const area = mayCarry && this.#gone === null ? this.#headIn(look) : null;
    if (area) this.#places.push({ time: look.frame.begin, area });
    else this.#gone ??= look.between;
  }

  /** Null where nothing of it lies before `time`. */
  close(time: Micros): Trail | null {
    const places = this.#places.filter((place) => place.time < time);
    const views = [...this.#views.values()].filter((view) => view.time < time);
    const end = micros(Math.min(this.#gone ?? time, time));
    const carriedFrom = this.#lost !== null && this.#lost < end ? this.#lost : undefined;
    return places.length > 0 ? { begin: this.#begin, end, carriedFrom, places, views } : null;
  }

  #headIn({ frame, picture, faces }: Look): Area | null {
    const latest = [...this.#views.values()].at(-1);
    if (this.#wearer === undefined) this.#wearer = latest ? Wearer.in(latest.bust) : null;
    const head = this.#wearer?.follow(frame, picture, this.place);
    if (!head) return null;
    const { x, y } = centreOf(head);
    const crowds = ({ area }: Detection): boolean =>
      Math.hypot(centreOf(area).x - x, centreOf(area).y - y) < ELBOW_ROOM * Math.max(head.height, area.height);
    return faces.some(crowds) ? null : head;
  }
}
