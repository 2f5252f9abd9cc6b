import type { Span } from '../../annotation/time.ts';
import { blankImage } from '../../signal/image.ts';
import type { RgbImage } from '../inputs.ts';
import { Cutter, type Trial } from './cut/cutter.ts';
import { enlarged } from './cut/enlarge.ts';
import { ON_OBJECT } from './cut/tidy.ts';
import { cutFrameAt, type CutGroup } from './cut-group.ts';
import { groupAt, planGroup, type Markings } from './markings.ts';
import type { Scene } from './scene.ts';

export interface MaskedFrame extends Span {
  /** One byte for each pixel of the picture: 255 on the object, and 0 off it. */
  readonly mask: Uint8Array;
  /** Black off the object. It is lent until the next frame. */
  readonly cutOut: RgbImage;
}

/** Every frame that begins in a span, at full size. One group is held at a time. */
export async function* maskedFrames(
  scene: Scene,
  markings: Markings,
  { begin, end }: Span,
  trial?: Trial,
): AsyncGenerator<MaskedFrame> {
  const { picture } = scene;
  await using cutter = new Cutter(scene, trial);
  const [small, cutOut] = [cutter.size, picture].map(({ width, height }) => blankImage(width, height));
  const empty = new Uint8Array(picture.width * picture.height);
  let held: { group: number; cut: CutGroup | null } | undefined;
  for await (const frame of picture.frames(begin)) {
    if (frame.begin < begin) continue;
    if (frame.begin >= end) return;
    const group = groupAt(frame.begin);
    if (held?.group !== group) {
      const plan = planGroup(markings, group);
      held = { group, cut: plan && (await cutter.cut(plan)) };
    }
    const coarse = held.cut && cutFrameAt(held.cut, frame.begin)?.mask;
    let mask: Uint8Array = empty;
    if (coarse) {
      frame.draw(small);
      frame.draw(cutOut);
      mask = enlarged(coarse, small, cutOut);
    }
    blackOut(cutOut, mask);
    yield { begin: frame.begin, end: frame.end, mask, cutOut };
  }
}

function blackOut({ data }: RgbImage, mask: Uint8Array): void {
  for (let from = mask.indexOf(0); from >= 0;) {
    const next = mask.indexOf(ON_OBJECT, from);
    data.fill(0, 3 * from, next < 0 ? data.length : 3 * next);
    from = next < 0 ? -1 : mask.indexOf(0, next);
  }
}
