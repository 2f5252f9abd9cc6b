import { useMemo, useState, type ReactNode } from 'react';
import { centreOf } from '#app/analysers/faces/areas.ts';
import { activitiesOf, isLeftOut } from '#app/analysers/sources/sources-track.ts';
import { boxAt } from '#app/annotation/box.ts';
import { labelOf, type Contents } from '#app/annotation/contents.ts';
import { holds } from '#app/annotation/time.ts';
import type { Track } from '#app/annotation/track.ts';
import type { Point } from '#app/signal/warp.ts';
import { followPointer } from '../controls/pointer.ts';
import { paintOf } from '../labels/palette.ts';
import { usePlayhead } from '../player/player-state.ts';
import { pause } from '../player/transport.ts';
import { clamp } from '../timeline/view.ts';
import { shiftSource, toggleSource } from './correcting.ts';
import { arrowStep, placeOn } from './pointing.ts';

/** A name on each source that sounds now. A click keeps it alone, and a drag puts it elsewhere. */
export function Markers({ contents, track }: { contents: Contents; track: Track }): ReactNode {
  const activities = useMemo(() => activitiesOf(contents, track), [contents, track]);
  const shown = usePlayhead((playhead) => playhead.shown);
  const [dragged, setDragged] = useState<{ id: number; to: Point } | null>(null);
  if (shown === null) return null;
  return activities
    .filter((activity) => holds(activity, shown))
    .map((activity) => {
      const box = boxAt(activity.boxes, shown);
      const centre = centreOf(box);
      const moveTo = ({ x, y }: Point): void =>
        shiftSource(activity, { x: clamp(x, 0, 1) - centre.x, y: clamp(y, 0, 1) - centre.y });
      const press = (event: React.PointerEvent): void => {
        if (event.button !== 0) return;
        const layer = event.currentTarget.parentElement!;
        const grip = placeOn(layer, event);
        let to = centre;
        followPointer(event, {
          move(pointer) {
            pause();
            const { x, y } = placeOn(layer, pointer);
            setDragged({ id: activity.id, to: (to = { x: centre.x + x - grip.x, y: centre.y + y - grip.y }) });
          },
          drop: () => moveTo(to),
          click: () => toggleSource(activity.label),
          end: () => setDragged(null),
        });
      };
      const nudge = (event: React.KeyboardEvent): void => {
        const step = arrowStep(event);
        if (step) moveTo({ x: centre.x + step.x, y: centre.y + step.y });
      };
      const label = labelOf(contents, track.id, activity.label);
      const { fill, ink } = paintOf(label);
      const { x, y } = dragged?.id === activity.id ? dragged.to : centre;
      return (
        <button
          key={activity.id}
          type="button"
          className="source-marker"
          title="Click to keep this source alone, or every source again. Drag it if the sound comes from elsewhere."
          aria-pressed={!isLeftOut(label)}
          style={{
            left: `${100 * x}%`,
            top: `${100 * y}%`,
            width: `${100 * box.width}%`,
            height: `${100 * box.height}%`,
            borderColor: fill,
          }}
          onPointerDown={press}
          onKeyDown={nudge}
          // A pointer's click is told apart from a drag above. This one comes from the keyboard.
          onClick={({ detail }) => detail === 0 && toggleSource(activity.label)}
        >
          <span style={{ background: fill, color: ink }}>{activity.label || 'no label'}</span>
        </button>
      );
    });
}
