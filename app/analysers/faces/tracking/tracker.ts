import { micros, type Micros } from '../../../annotation/time.ts';
import { assign } from '../../../learning/assignment.ts';
import type { Frame, RgbImage } from '../../inputs.ts';
import { nearness, type Size } from '../areas.ts';
import type { Detector } from '../detection/detector.ts';
import { contrast } from '../shots/glance.ts';
import { Lookout } from './lookout.ts';
import { OpenTrail, type Sighting, type Trail } from './open-trail.ts';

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
    return this.#open.flatMap(({ face }) => face ?? []);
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
    const faces = await this.#lookout.look(
      frame,
      glance,
      this.#open.map(({ place }) => place),
    );
    const between = this.#since.looked ? micros((this.#since.time + now) / 2) : this.#since.time;
    this.#since = { time: now, looked: true };

    const ended = this.#close((trail) => trail.isSpent(now) && !trail.isCarried, between);
    const nearnesses = faces.map((face) => this.#open.map(({ place }) => nearness(place, face.area)));
    const matches = assign(nearnesses).map((match, face) => (nearnesses[face][match] > 0 ? this.#open[match] : null));
    ended.push(...this.#close((trail) => trail.isSpent(now) && matches.includes(trail), between));

    const trails = matches.map((trail) => (trail && !trail.isSpent(now) ? trail : new OpenTrail(between)));
    const look = { frame, picture: this.#picture, faces, between, vividness: Math.sqrt(1 + contrast(glance)) };
    for (const trail of this.#open) if (!trails.includes(trail)) trail.miss(look);
    trails.forEach((trail, face) => trail.extend(faces[face], look));
    this.#open = [...new Set([...this.#open, ...trails])];
    return ended;
  }

  #close(isOver: (trail: OpenTrail) => boolean, time: Micros): Trail[] {
    const over = this.#open.filter(isOver);
    this.#open = this.#open.filter((trail) => !over.includes(trail));
    if (over.length > 0) this.#given = Math.max(this.#given, time);
    return over.flatMap((trail) => trail.close(time) ?? []);
  }
}
