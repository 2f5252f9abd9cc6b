import type { ReactNode } from 'react';
import { bisect } from '#app/annotation/timeline.ts';
import { ONLY_FIRST, ONLY_SECOND } from '#app/scoring/differences.ts';
import { seek } from '../player/transport.ts';
import { useInks } from '../shell/theme.ts';
import { timeOfPress } from '../timeline/drag.ts';
import { part, useCanvas, type Painter } from '../timeline/use-canvas.ts';
import { endOf, useView, xOf } from '../timeline/view.ts';
import { useScores } from './scores-state.ts';
import { visit } from './settling.ts';

const SOURCES = [useView, part(useScores, 'comparison', 'current')];
/** In pixels. */
const [MARGIN, NARROWEST, GRIP] = [3, 2, 4];

/** What only A has fills the upper half, what only B has the lower, and other labels the whole height. */
const paint: Painter = (context, width, height) => {
  const [view, inks, { comparison, current }] = [useView.getState(), useInks.getState(), useScores.getState()];
  if (!comparison) return;
  const { begins, ends, kinds } = comparison.differences;
  const across = (begin: number, end: number): [left: number, wide: number] => {
    const left = Math.floor(Math.max(-GRIP, xOf(view, begin)));
    return [left, Math.max(NARROWEST, Math.min(width + GRIP, xOf(view, end)) - left)];
  };
  context.fillStyle = inks.line;
  context.fillRect(0, Math.floor(height / 2), width, 1);

  context.fillStyle = inks.muted;
  const paintedTo = [-Infinity, -Infinity, -Infinity];
  for (let at = bisect(ends.length, (each) => ends[each] > view.begin); begins[at] < endOf(view); at++) {
    // Zoomed out, thousands share a few pixels.
    if (xOf(view, ends[at]) <= paintedTo[kinds[at]]) continue;
    const [left, wide] = across(begins[at], ends[at]);
    const top = kinds[at] === ONLY_SECOND ? height / 2 : MARGIN;
    context.fillRect(left, top, wide, (kinds[at] === ONLY_FIRST ? height / 2 : height - MARGIN) - top);
    paintedTo[kinds[at]] = left + wide;
  }
  if (!current) return;
  const [left, wide] = across(current.begin, current.end);
  context.strokeStyle = inks.accent;
  context.lineWidth = 2;
  context.strokeRect(left - 1, 1, wide + 2, height - 2);
};

function press(event: React.MouseEvent): void {
  const { begins, ends } = useScores.getState().comparison!.differences;
  const [time, grip] = [timeOfPress(event), GRIP * useView.getState().scale];
  const under = bisect(ends.length, (at) => ends[at] > time);
  const hit = [under, under - 1].find((at) => begins[at] - grip <= time && time <= ends[at] + grip);
  if (hit === undefined) seek(time);
  else visit(hit);
}

/** Under the tracks, while the Scores panel compares two. */
export function DifferenceLane(): ReactNode {
  return useScores(({ comparison }) => comparison !== null) && <Lane />;
}

function Lane(): ReactNode {
  return (
    <>
      <div className="strip-name differences-name">
        <span className="spring">Differences</span>
        <span>
          only A<br />
          only B
        </span>
      </div>
      <canvas ref={useCanvas(paint, SOURCES)} className="differences" onClick={press} />
    </>
  );
}
