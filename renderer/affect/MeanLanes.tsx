import type { ReactNode } from 'react';
import { PAD_RANGE, RATING_STEP, ratingsOf } from '#app/annotation/ratings.ts';
import { AXES, type Axis } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { seek } from '../player/transport.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useInks } from '../shell/theme.ts';
import { timeOfPress } from '../timeline/drag.ts';
import { MACHINE_DASHES, paintBand, paintLine, paintMiddle } from '../timeline/paint-line.ts';
import { part, useCanvas, type Painter } from '../timeline/use-canvas.ts';
import { useView } from '../timeline/view.ts';
import { useAffect } from './affect-state.ts';
import { colourOf, compareCurves } from './comparison.ts';

const SOURCES = [useView, part(useWorkspace, 'contents')];
const PAINTERS = { valence: painterOf('valence'), arousal: painterOf('arousal') };

function painterOf(axis: Axis): Painter {
  return (context, _, height) => {
    const [{ contents }, inks] = [useWorkspace.getState(), useInks.getState()];
    const { curves, people, mean, deviation } = compareCurves(contents, axis);
    const plot = { context, view: useView.getState(), top: 0, bottom: height };
    const grid = { step: RATING_STEP, range: PAD_RANGE };
    paintBand(plot, { ...grid, samples: mean }, deviation, inks.line);
    paintMiddle(plot, inks.line);
    for (const { track, isMachine, samples } of curves) {
      const pen = isMachine ? { width: 1.5, dashes: MACHINE_DASHES } : { width: 1 };
      paintLine(plot, { ...grid, samples }, { colour: colourOf(contents, track), ...pen });
    }
    if (people > 1) paintLine(plot, { ...grid, samples: mean }, { colour: inks.text, width: 2 });
  };
}

/** Under the tracks, while the Affect panel is open: every curve of an axis, with the annotators' mean and spread. */
export function MeanLanes(): ReactNode {
  const isOpen = usePreferences(({ panel }) => panel === 'Affect');
  const isRating = useAffect((state) => state.isRating);
  return isOpen && !isRating && AXES.map((axis) => <IfSeveral key={axis} axis={axis} />);
}

function IfSeveral({ axis }: { axis: Axis }): ReactNode {
  const people = useWorkspace(({ contents }) => ratingsOf(contents, axis).people.length);
  const machines = useWorkspace(({ contents }) => ratingsOf(contents, axis).machines.length);
  return people + machines > 1 && <Lane axis={axis} people={people} machines={machines} />;
}

function Lane({ axis, people, machines }: { axis: Axis; people: number; machines: number }): ReactNode {
  const key = [...(people > 1 ? [`mean of ${people} ± SD`] : []), ...(machines > 0 ? ['machine dashed'] : [])];
  return (
    <>
      <div className="strip-name mean-name" data-axis={axis}>
        <b>All {axis}</b>
        {key.join(', ')}
      </div>
      <canvas
        ref={useCanvas(PAINTERS[axis], SOURCES)}
        className="mean-lane"
        data-axis={axis}
        onClick={(click) => seek(timeOfPress(click))}
      />
    </>
  );
}
