import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { boxAt, type Box } from '#app/annotation/box.ts';
import { labelOf, timelineOf } from '#app/annotation/contents.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { followPointer } from '../controls/pointer.ts';
import { drawBox, placeBox } from '../editing/boxing.ts';
import { typeLabel } from '../editing/labelling.ts';
import { activeTrack, select, useWorkspace } from '../editing/workspace.ts';
import { paintOf } from '../labels/palette.ts';
import { usePlayhead } from './player-state.ts';
import { pause } from './transport.ts';

/** Which of the left, top, right and bottom sides a grip carries. */
type Grip = readonly [number, number, number, number];
const WHOLE: Grip = [1, 1, 1, 1];
const CORNERS: Record<string, Grip> = { nw: [1, 1, 0, 0], ne: [0, 1, 1, 0], sw: [1, 0, 0, 1], se: [0, 0, 1, 1] };

function dragged({ x, y, width, height }: Box, grip: Grip, right: number, down: number): Box {
  const [left, top, far, bottom] = [x, y, x + width, y + height].map(
    (side, n) => side + grip[n] * (n % 2 ? down : right),
  );
  return {
    x: Math.min(left, far),
    y: Math.min(top, bottom),
    width: Math.abs(far - left),
    height: Math.abs(bottom - top),
  };
}

function placed({ x, y, width, height }: Box): React.CSSProperties {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}

/** The boxes of the frame on screen: the active track's if it has any, else the faces'. */
export function Boxes(): ReactNode {
  const [contents, selected, track] = useWorkspace(
    useShallow((state) => {
      const active = activeTrack(state);
      const hasBoxes = active?.role === 'faces' || active?.role === 'costumes';
      return [
        state.contents,
        state.selection.at(-1),
        hasBoxes ? active : mainTrack(state.contents.tracks, 'faces'),
      ] as const;
    }),
  );
  const shown = usePlayhead((playhead) => playhead.shown);
  const [draft, setDraft] = useState<{ of: Segment | null; box: Box } | null>(null);
  const seen =
    track && !track.hidden && shown !== null
      ? timelineOf(contents, track.id)
          .at(shown)
          .filter(({ boxes }) => boxes)
      : [];

  const press = (event: React.PointerEvent, of: Segment | null, grip: Grip): void => {
    if (event.button !== 0) return;
    event.stopPropagation();
    document.getElementById('timeline')?.focus();
    const screen = event.currentTarget.closest('.boxes')!.getBoundingClientRect();
    const point = { x: (event.clientX - screen.left) / screen.width, y: (event.clientY - screen.top) / screen.height };
    const start = of ? boxAt(of.boxes!, shown!) : { ...point, width: 0, height: 0 };
    let box = start;
    if (of) select([of]);
    followPointer(event, {
      move({ clientX, clientY }) {
        pause();
        box = dragged(start, grip, (clientX - event.clientX) / screen.width, (clientY - event.clientY) / screen.height);
        setDraft({ of, box });
      },
      drop: () => (of ? placeBox(of, box) : drawBox(box)),
      end: () => setDraft(null),
    });
  };

  return (
    <div
      className="boxes"
      onPointerDown={(event) => press(event, null, CORNERS.se)}
      onMouseDown={(event) => event.preventDefault()}
    >
      {seen.map((segment) => {
        const { id, trackId, label, boxes } = segment;
        const box = draft?.of?.id === id ? draft.box : boxAt(boxes!, shown!);
        const { fill, ink } = paintOf(labelOf(contents, trackId, label));
        return (
          <div
            key={id}
            className="box"
            data-at-top={box.y < 0.08}
            data-on-key={boxes!.some(({ time }) => time === shown)}
            style={{ ...placed(box), borderColor: fill }}
            onPointerDown={(event) => press(event, segment, WHOLE)}
            onDoubleClick={typeLabel}
          >
            <span style={{ background: fill, color: ink }}>{nameFor(contents, trackId, label) || 'no label'}</span>
            {selected?.id === id &&
              Object.entries(CORNERS).map(([corner, grip]) => (
                <i key={corner} data-corner={corner} onPointerDown={(event) => press(event, segment, grip)} />
              ))}
          </div>
        );
      })}
      {draft && !draft.of && <div className="box" style={placed(draft.box)} />}
    </div>
  );
}
