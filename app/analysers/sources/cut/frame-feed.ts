import type { Micros, Span } from '../../../annotation/time.ts';
import { blankImage } from '../../../signal/image.ts';
import type { Size } from '../../faces/areas.ts';
import type { Frame, Picture, RgbImage } from '../../inputs.ts';
import { isRead } from '../scene.ts';

export interface Still extends Span {
  readonly image: RgbImage;
}

/** Small copies of a picture's frames. It holds one span of them, and reads on without seeking if the next follows. */
export class FrameFeed implements AsyncDisposable {
  readonly #picture: Picture;
  readonly #size: Size;
  #frames: AsyncIterator<Frame> | null = null;
  #held: Still[] = [];

  constructor(picture: Picture, size: Size) {
    this.#picture = picture;
    this.#size = size;
  }

  async read({ begin, end }: Span): Promise<Still[]> {
    if (!(this.#held[0]?.begin <= begin && this.#held.at(-1)!.end >= begin)) await this[Symbol.asyncDispose]();
    this.#frames ??= this.#picture.frames(begin)[Symbol.asyncIterator]();
    this.#held = this.#held.filter((still) => still.end > begin);
    while ((this.#held.at(-1)?.end ?? 0) < end) {
      const next = await this.#frames.next();
      if (next.done) break;
      if (next.value.end > begin && isRead(next.value)) this.#held.push(this.#copy(next.value));
    }
    return this.#held.filter((still) => still.begin < end);
  }

  /** The frame shown at a time, or null if the picture has ended. */
  async at(time: Micros): Promise<RgbImage | null> {
    const held = this.#held.find(({ begin }) => begin === time);
    if (held) return held.image;
    for await (const frame of this.#picture.frames(time)) if (frame.end > time) return this.#copy(frame).image;
    return null;
  }

  #copy(frame: Frame): Still {
    const image = blankImage(this.#size.width, this.#size.height);
    frame.draw(image);
    return { begin: frame.begin, end: frame.end, image };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#frames?.return?.();
    [this.#frames, this.#held] = [null, []];
  }
}
