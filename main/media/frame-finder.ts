import type { RgbImage } from '#app/analysers/inputs.ts';
import type { BoxKey } from '#app/annotation/box.ts';
import type { Media } from '#app/annotation/recording.ts';
import { mediaFailure } from './container.ts';
import { geometryOf, type Geometry } from './geometry.ts';
import { paced } from './paced.ts';
import { Painter } from './painter.ts';
import { Reader } from './reader.ts';
import { shownFrames, type ShownFrame } from './shown-frames.ts';
import { newFrame } from './ffmpeg.ts';

/** Draws the frames shown at any times. It decodes onwards from the last one unless a key frame lies between. */
export class FrameFinder implements Disposable {
  readonly geometry: Geometry;
  readonly #resources: DisposableStack;
  readonly #reader: Reader;
  /** Looks for key frames without disturbing the decoder. */
  readonly #scout: Reader;
  readonly #painter: Painter;
  readonly #pixels = newFrame();
  #frames?: AsyncGenerator<ShownFrame>;
  #source?: Generator<ShownFrame>;
  #shown?: ShownFrame;

  constructor(media: Media) {
    using resources = new DisposableStack();
    resources.use(this.#pixels);
    this.#reader = resources.use(new Reader(media));
    this.#scout = resources.use(new Reader(media));
    this.geometry = geometryOf(this.#reader.stream(this.#reader.pictureIndex()));
    this.#painter = resources.use(new Painter(this.geometry));
    resources.defer(() => this.#source?.return(undefined));
    this.#resources = resources.move();
  }

  /** Before the first frame this draws the first, and after the last the last. */
  async draw(target: RgbImage, view: BoxKey): Promise<void> {
    if (!this.#leadsTo(view.time)) {
      this.#source?.return(undefined);
      this.#source = shownFrames(this.#reader, view.time);
      this.#frames = paced(this.#source);
      this.#shown = undefined;
    }
    while (!this.#shown || this.#shown.end <= view.time) {
      const { done, value } = await this.#frames!.next();
      if (done) break;
      this.#shown = value;
      this.#pixels.unref();
      this.#pixels.ref(value.pixels);
    }
    if (!this.#shown) throw mediaFailure(this.#reader.path, 'has no picture that can be decoded there');
    this.#painter.draw(this.#pixels, target, view);
  }

  #leadsTo(time: number): boolean {
    if (!this.#shown || time < this.#shown.begin) return false;
    const { end } = this.#shown;
    if (time <= end) return true;
    const keyFrame = this.#scout.packets(this.#scout.pictureIndex(), time).take(1);
    return keyFrame.every((packet) => packet.pts <= end);
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}
