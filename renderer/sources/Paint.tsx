import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Stroke } from '#app/analysers/sources/markings.ts';
import type { Point } from '#app/signal/warp.ts';
import { followPointer } from '../controls/pointer.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayhead } from '../player/player-state.ts';
import { pause } from '../player/transport.ts';
import { clamp } from '../timeline/view.ts';
import { paintStroke } from './correcting.ts';
import { arrowStep, placeOn } from './pointing.ts';
import { useSources } from './sources-state.ts';

/** A stroke takes a new point once the pointer has moved by this share of the brush's radius. */
const POINT_SPACING = 0.5;

/** The strokes of the frame on screen, and the brush that adds to them. */
export function Paint({ strokes }: { strokes: readonly Stroke[] }): ReactNode {
  const [kind, radius] = [useSources(({ painting }) => painting), useSources(({ brush }) => brush)];
  const picture = useWorkspace(({ recording }) => recording?.media?.picture);
  const aspect = picture ? picture.width / picture.height : 1;
  const painted = usePlayhead(({ shown }) => (strokes.some(({ time }) => time === shown) ? shown : null));
  const [brush, setBrush] = useState<Point>({ x: 0.5, y: 0.5 });
  const [draft, setDraft] = useState<Stroke | null>(null);
  const ref = useRef<SVGSVGElement>(null);
  useEffect(() => void (kind && ref.current!.focus()), [kind]);

  /** On the frame that is seen as the brush comes down. */
  const dab = (point: Point): Stroke | null => {
    const time = usePlayhead.getState().shown;
    pause();
    return kind && time !== null ? { kind, time, radius, points: [point] } : null;
  };
  const press = (event: React.PointerEvent): void => {
    const first = event.button === 0 && dab(placeOn(ref.current!, event));
    if (!first) return;
    let stroke = first;
    setDraft(stroke);
    followPointer(event, {
      move(pointer) {
        const [point, last] = [placeOn(ref.current!, pointer), stroke.points.at(-1)!];
        if (Math.hypot((point.x - last.x) * aspect, point.y - last.y) < POINT_SPACING * radius) return;
        setDraft((stroke = { ...stroke, points: [...stroke.points, point] }));
      },
      drop: () => paintStroke(stroke),
      click: () => paintStroke(stroke),
      end: () => setDraft(null),
    });
  };
  const type = (event: React.KeyboardEvent): void => {
    const step = arrowStep(event);
    if (step) return setBrush({ x: clamp(brush.x + step.x, 0, 1), y: clamp(brush.y + step.y, 0, 1) });
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    const stroke = event.key === 'Enter' && dab(brush);
    if (stroke) return paintStroke(stroke);
    useSources.setState({ painting: null });
    document.getElementById('timeline')?.focus();
  };

  const drawn = [...strokes.filter(({ time }) => time === painted), ...(draft ? [draft] : [])];
  const handlers = kind && {
    role: 'application',
    'aria-label': `Paint ${kind}: the arrows move the brush, Enter paints, and Escape ends`,
    tabIndex: 0,
    onPointerDown: press,
    onPointerMove: (event: React.PointerEvent) => setBrush(placeOn(ref.current!, event)),
    onKeyDown: type,
  };
  return (
    <svg
      ref={ref}
      className="paint"
      viewBox={`0 0 ${aspect} 1`}
      preserveAspectRatio="none"
      aria-hidden={!kind}
      {...handlers}
    >
      {drawn.map((stroke, index) => (
        <path
          key={index}
          data-kind={stroke.kind}
          strokeWidth={2 * stroke.radius}
          d={`M${[stroke.points[0], ...stroke.points].map(({ x, y }) => `${x * aspect} ${y}`).join('L')}`}
        />
      ))}
      {kind && <circle data-kind={kind} cx={brush.x * aspect} cy={brush.y} r={radius} />}
    </svg>
  );
}
