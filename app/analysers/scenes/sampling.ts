import { fromSeconds, micros, type Span } from '../../annotation/time.ts';
import type { Picture } from '../inputs.ts';
import { glimpseOf, isHeld, withMotion, type Glimpse } from './glimpse.ts';

/** A gap that is longer is jumped rather than decoded. Key frames are seldom further apart. */
const WORTH_A_JUMP = fromSeconds(10);

interface Wish {
  readonly time: number;
  /** Motion is not measured past the end of its span. */
  readonly end: number;
  readonly into: Glimpse[];
}

/** Up to `count` glimpses spread evenly through each span, in one pass. A span that the picture does not reach gets none. */
export async function glimpsesIn(
  picture: Picture,
  spans: readonly Span[],
  count: number,
  onGlimpse?: (share: number) => void,
): Promise<Glimpse[][]> {
  const found = spans.map((): Glimpse[] => []);
  const wishes = spans
    .flatMap(({ begin, end }, index) => {
      const step = (Math.min(end, picture.duration) - begin) / count;
      return Array.from({ length: count }, (_, part): Wish => ({
        time: begin + (part + 0.5) * step,
        end,
        into: found[index],
      })).filter(() => step >= 0);
    })
    .sort((first, second) => first.time - second.time);
  let next = 0;
  for (let jumping = wishes.length > 0; jumping;) {
    jumping = false;
    const first = next;
    let waiting: { readonly wish: Wish; readonly place: number }[] = [];
    for await (const frame of picture.frames(micros(wishes[next].time))) {
      waiting = waiting.filter(({ wish: { end, into }, place }) => {
        if (frame.begin >= end) return false;
        const moving = withMotion(into[place], frame);
        if (moving) into[place] = moving;
        return !moving;
      });
      for (; next < wishes.length && wishes[next].time < frame.end; next++) {
        const wish = wishes[next];
        if (wish.into.at(-1)?.time === frame.begin) continue;
        const place = wish.into.push(glimpseOf(frame, picture)) - 1;
        if (!isHeld(frame)) waiting.push({ wish, place });
        onGlimpse?.(next / wishes.length);
      }
      if (waiting.length > 0 || next === first) continue;
      jumping = next < wishes.length && wishes[next].time - frame.end > WORTH_A_JUMP;
      if (jumping || next === wishes.length) break;
    }
  }
  return found;
}
