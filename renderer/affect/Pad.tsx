import type { CSSProperties, ReactNode } from 'react';
import { lineAt, PAD_RANGE, RATING_STEP, ratingsOf } from '#app/annotation/ratings.ts';
import { AXES } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayhead } from '../player/player-state.ts';
import { movePoint, NEUTRAL_POINT, useAffect, usePoint, type Point } from './affect-state.ts';
import { colourOf, ownerOf } from './comparison.ts';

const WORDS = ['tense', 'active', 'excited', 'negative', '', 'positive', 'sad', 'passive', 'calm'];

function placed({ valence, arousal }: Point): CSSProperties {
  return { left: `${50 + 50 * valence}%`, top: `${50 - 50 * arousal}%` };
}

function point({ currentTarget, clientX, clientY }: React.PointerEvent): void {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  movePoint({ valence: (2 * (clientX - left)) / width - 1, arousal: 1 - (2 * (clientY - top)) / height });
}

/** Valence runs from left to right, and arousal upwards. The point stays where it is let go. */
export function Pad(): ReactNode {
  const { axes, isRating } = useAffect();
  return (
    <div
      className="pad"
      role="application"
      aria-label="Pad of valence and arousal"
      data-rating={isRating}
      data-axes={axes.join(' ')}
      onPointerDown={(press) => {
        if (press.button !== 0) return;
        press.currentTarget.setPointerCapture(press.pointerId);
        point(press);
      }}
      onPointerMove={(move) => move.currentTarget.hasPointerCapture(move.pointerId) && point(move)}
    >
      {WORDS.map((word) => (
        <span key={word}>{word}</span>
      ))}
      {!isRating && <Others />}
      <i className="pad-point" style={placed(usePoint())} />
    </div>
  );
}

/** Where each curve is at the playhead. */
function Others(): ReactNode {
  const contents = useWorkspace((state) => state.contents);
  const time = usePlayhead((state) => state.time - (state.time % RATING_STEP));
  const marks = new Map<string, { at: Point; colour: string; isMachine: boolean }>();
  for (const axis of AXES) {
    const { people, machines } = ratingsOf(contents, axis);
    for (const line of [...machines, ...people]) {
      const [owner, value] = [ownerOf(line.track), lineAt(line, time, PAD_RANGE)];
      if (Number.isNaN(value)) continue;
      const at = { ...(marks.get(owner)?.at ?? NEUTRAL_POINT), [axis]: value };
      marks.set(owner, { at, colour: colourOf(contents, line.track), isMachine: machines.includes(line) });
    }
  }
  return Array.from(marks, ([owner, { at, colour, isMachine }]) => (
    <i
      key={owner}
      className="pad-mark"
      title={owner}
      data-machine={isMachine}
      style={{ ...placed(at), color: colour }}
    />
  ));
}

export function Readout(): ReactNode {
  const [at, axes] = [usePoint(), useAffect((state) => state.axes)];
  return (
    <dl className="readout">
      {axes.map((axis) => (
        <div key={axis}>
          <dt>{axis}</dt>
          <dd>
            {at[axis].toLocaleString('en', {
              signDisplay: 'exceptZero',
              minimumFractionDigits: 2,
              maximumFractionDigits: 2,
            })}
          </dd>
        </div>
      ))}
    </dl>
  );
}
