import type { ReactNode } from 'react';
import { followPointer } from '../controls/pointer.ts';
import { clamp } from '../timeline/view.ts';
import { usePreferences, type Preferences } from './preferences.ts';

type Size = keyof Preferences['sizes'];

const LIMITS: Record<Size, [number, number]> = { library: [0.1, 0.35], side: [0.2, 0.45], timeline: [0.25, 0.85] };
const KEY_STEP = 0.02;

export function Splitter({
  size,
  name,
  from,
}: {
  size: Size;
  name: string;
  from: 'left' | 'right' | 'bottom';
}): ReactNode {
  const share = usePreferences(({ sizes }) => sizes[size]);
  const resize = (to: number): void =>
    void usePreferences.setState(({ sizes }) => ({ sizes: { ...sizes, [size]: clamp(to, ...LIMITS[size]) } }));
  const drag = (press: React.PointerEvent): void => {
    const { left, right, bottom, width, height } = press.currentTarget.parentElement!.getBoundingClientRect();
    press.preventDefault();
    followPointer(press, {
      move: ({ clientX, clientY }) =>
        resize(
          { left: (clientX - left) / width, right: (right - clientX) / width, bottom: (bottom - clientY) / height }[
            from
          ],
        ),
    });
  };
  const step = (event: React.KeyboardEvent): void => {
    const [grow, shrink] = { left: ['Right', 'Left'], right: ['Left', 'Right'], bottom: ['Up', 'Down'] }[from];
    const direction = { [`Arrow${grow}`]: 1, [`Arrow${shrink}`]: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(share + direction * KEY_STEP);
  };
  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={name}
      aria-orientation={from === 'bottom' ? 'horizontal' : 'vertical'}
      aria-valuenow={Math.round(100 * share)}
      onPointerDown={drag}
      onKeyDown={step}
    />
  );
}
