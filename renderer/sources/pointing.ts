import type { Point } from '#app/signal/warp.ts';
import { clamp } from '../timeline/view.ts';

/** In shares of the picture, and how many times more with Shift. */
const [KEY_STEP, STRIDE] = [0.01, 5];
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Where the pointer is on an element that covers the picture, from 0 to 1. */
export function placeOn(element: Element, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
}

/** How far an arrow key moves something on the picture. It then does nothing else. */
export function arrowStep(event: React.KeyboardEvent): Point | null {
  const arrow = ARROWS[event.key];
  if (!arrow) return null;
  event.preventDefault();
  const step = KEY_STEP * (event.shiftKey ? STRIDE : 1);
  return { x: arrow.x * step, y: arrow.y * step };
}
