import { fromSeconds, micros, type Micros, type Span } from '../../../annotation/time.ts';
import { assign } from '../../../learning/assignment.ts';
import type { Frame, RgbImage } from '../../inputs.ts';
import { nearness, type Area, type Size } from '../areas.ts';
import type { Detection, Detector } from '../detection/detector.ts';
import { contrast } from '../shots/glance.ts';
import { Lookout } from './lookout.ts';
import { qualityOf, takeView, type View } from './views.ts';

/** How long a face may go unseen, behind a hand or turned away, and still be followed. */
const PATIENCE = fromSeconds(1.2);
/** The ages of a trail at which its legs end. It keeps the best view of each leg, and ends with the last. */
const LEG_ENDS = [1.5, 5, 12].map(fromSeconds);
/** How much better a view must be to be worth copying. */
const WORTHWHILE_GAIN = 1.1;

export interface Sighting extends Detection {
  readonly time: Micros;
}

/** One face, followed by its place alone for a few seconds in which the picture did not jump. */
export interface Trail extends Span {
  readonly sightings: readonly Sighting[];
  readonly views: readonly View[];
}

interface OpenTrail {
  readonly begin: Micros;
  readonly sightings: Sighting[];
  /** By leg. */
  readonly views: Map<number, View>;
  /** When it was last in sight, once a look has missed it. */
  lost: Micros | null;
}

/** Follows faces from look to look. Trails are short, so that memory is flat and a mix-up cannot last. */
export class Tracker {
  readonly #lookout: Lookout;
  readonly #picture: Size;
  #open: OpenTrail[] = [];
  /** The time of the last look, or of the break if there has been none since. */
  #since = { time: micros(0), looked: false };
  /** No trail that has been given out ends later. */
  #given = 0;

  constructor(detector: Detector, picture: Size) {
    this.#lookout = new Lookout(detector, picture);
    this.#picture = picture;
  }

  /** The faces that the last look found. */
  get inSight(): Sighting[] {
    return this.#open.filter(({ lost }) => lost === null).map(({ sightings }) => sightings.at(-1)!);
  }

  /** Ends and gives every trail. Faces in the next frame count from `time`, which may be in the past. */
  breakAt(time: Micros): Trail[] {
    this.#lookout.startAfresh();
    this.#since = { time: micros(Math.max(time, this.#given)), looked: false };
    return this.#close(() => true, time);
  }

  /** Gives the trails that have ended. */
  async see(frame: Frame, glance: RgbImage): Promise<Trail[]> {
    const now = frame.begin;
    if (!this.#lookout.isDue(now, glance)) return [];
    const faces = await this.#lookout.look(frame, glance, this.#open.map(placeOf));
    const between = this.#since.looked ? micros((this.#since.time + now) / 2) : this.#since.time;
    this.#since = { time: now, looked: true };

    const isOver = ({ begin, lost }: OpenTrail): boolean =>
      now - begin >= LEG_ENDS.at(-1)! || (lost !== null && now - lost > PATIENCE);
    const ended = this.#close(isOver, between);
    const nearnesses = faces.map((face) => this.#open.map((trail) => nearness(placeOf(trail), face.area)));
    const trails = assign(nearnesses).map((match, face): OpenTrail =>
      nearnesses[face][match] > 0 ? this.#open[match] : { begin: between, sightings: [], views: new Map(), lost: null },
    );
    for (const trail of this.#open) trail.lost ??= between;
    // A fade or a flash washes the picture out, and makes a poor view of any face.
    const vividness = Math.sqrt(1 + contrast(glance));
    trails.forEach((trail, face) => this.#extend(trail, frame, faces[face], faces, vividness));
    this.#open = [...new Set([...this.#open, ...trails])];
    return ended;
  }

  #extend(trail: OpenTrail, frame: Frame, face: Detection, all: readonly Detection[], vividness: number): void {
    trail.lost = null;
    trail.sightings.push({ ...face, time: frame.begin });
    const leg = LEG_ENDS.findIndex((age) => frame.begin - trail.begin < age);
    const merit = vividness * qualityOf(face, this.#picture);
    if (merit <= WORTHWHILE_GAIN * (trail.views.get(leg)?.merit ?? 0)) return;
    const others = all.filter((other) => other !== face).map((other) => other.area);
    trail.views.set(leg, takeView(frame, this.#picture, face, others, merit));
  }

  #close(isOver: (trail: OpenTrail) => boolean, time: Micros): Trail[] {
    const over = this.#open.filter(isOver);
    this.#open = this.#open.filter((trail) => !over.includes(trail));
    if (over.length > 0) this.#given = Math.max(this.#given, time);
    return over
      .map(({ begin, sightings, views, lost }) => ({
        begin,
        end: micros(Math.min(lost ?? time, time)),
        sightings: sightings.filter((sighting) => sighting.time < time),
        views: [...views.values()].filter((view) => view.time < time),
      }))
      .filter((trail) => trail.sightings.length > 0);
  }
}

function placeOf({ sightings }: OpenTrail): Area {
  return sightings.at(-1)!.area;
}
