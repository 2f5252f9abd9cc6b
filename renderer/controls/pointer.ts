export interface Drag<Position = PointerEvent> {
  move(position: Position): void;
  /** The button came up after a move. */
  drop?: (() => void) | undefined;
  /** The button came up where it went down. */
  click?: (() => void) | undefined;
  /** Always last, also when Escape gives the drag up. */
  end?(): void;
}

/** A hand that clicks moves a little. */
const SLACK_PIXELS = 3;

export function followPointer(press: React.PointerEvent, drag: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;
  const finish = (outcome?: () => void): void => {
    listening.abort();
    outcome?.();
    drag.end?.();
  };
  const move = (event: PointerEvent): void => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK_PIXELS;
    if (moved) drag.move(event);
  };
  // Keys wait until the hand has finished, because an edit in the middle would leave the drag with stale segments.
  const holdKey = (event: KeyboardEvent): void => {
    event.preventDefault();
    if (event.key === 'Escape') finish();
  };
  press.currentTarget.setPointerCapture(press.pointerId);
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', () => finish(moved ? drag.drop : drag.click), options);
  window.addEventListener('pointercancel', () => finish(), options);
  window.addEventListener('keydown', holdKey, options);
}
