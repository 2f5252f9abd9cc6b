import type { ReactNode } from 'react';
import type { Lines, Trajectories as Courses } from '#app/analysers/talking-head/comparison.ts';
import { lengthOf } from '#app/annotation/time.ts';

/** The share of a plot's height that is left free above and below. */
const HEADROOM = 0.08;

interface TrajectoriesProps {
  readonly lines: Lines;
  readonly courses: Courses;
  /** A slider, which lies unseen over the plots. */
  readonly children: ReactNode;
}

/** The words, and below them the mouth's leading components. The cursor follows the `--played` of an ancestor. */
export function Trajectories({
  lines: { words, stretch },
  courses: { real, synthetic },
  children,
}: TrajectoriesProps): ReactNode {
  const percent = (time: number): string => `${(100 * time) / lengthOf(stretch)}%`;
  return (
    <div className="trajectories">
      <ol aria-label="Words">
        {words.map((word) => (
          <li
            key={word.begin}
            className="clipped"
            style={{ left: percent(word.begin), width: percent(lengthOf(word)) }}
          >
            {word.label}
          </li>
        ))}
      </ol>
      {synthetic.map((course, place) => (
        <Plot key={place} name={`Component ${place + 1}`} real={real?.[place]} synthetic={course} />
      ))}
      <span className="cursor" />
      {children}
    </div>
  );
}

function Plot({ name, real, synthetic }: { name: string; real?: Float64Array; synthetic: Float64Array }): ReactNode {
  const all = [...synthetic, ...(real ?? [])];
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const points = (course: Float64Array): string =>
    Array.from(course, (value, step) => `${step + 0.5},${(most - value) / (most - least || 1)}`).join(' ');
  return (
    <div className="plot">
      <svg
        role="img"
        aria-label={name}
        viewBox={`0 ${-HEADROOM} ${synthetic.length} ${1 + 2 * HEADROOM}`}
        preserveAspectRatio="none"
      >
        {real && <polyline className="real" points={points(real)} />}
        <polyline className="synthetic" points={points(synthetic)} />
      </svg>
      <span className="muted" aria-hidden>
        {name}
      </span>
    </div>
  );
}
