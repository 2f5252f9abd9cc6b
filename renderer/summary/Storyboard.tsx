import { Scissors } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { keyFrames } from '#app/analysers/saliency/key-frames.ts';
import { holds, span, type Span } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Curve } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { goTo } from '../player/going.ts';
import { Glimpse, Thumbnail } from '../review/Glimpse.tsx';
import { useWishes } from './summary-state.ts';

const COUNTS = [6, 12, 24, 48, 96];
/** With no picture, a tile shows this many microseconds of the waveform on each side of its peak. */
const HEARD = 1_000_000;

export function Storyboard({ curve, pieces }: { curve: Curve; pieces: readonly Span[] }): ReactNode {
  const { id, media, missing } = useWorkspace(({ recording }) => recording!);
  const count = useWishes((wishes) => wishes.keyFrames);
  const frames = useMemo(() => keyFrames(curve, count), [curve, count]);
  const picture = missing ? null : media?.picture;
  return (
    <section>
      <header>
        <h2>Storyboard</h2>
        <select
          aria-label="Key frames"
          value={count}
          onChange={({ target }) => useWishes.setState({ keyFrames: Number(target.value) })}
        >
          {COUNTS.map((each) => (
            <option key={each} value={each}>
              Up to {each}
            </option>
          ))}
        </select>
      </header>
      {frames.length === 0 && <p className="muted">The curve is flat, so it has no peaks to show.</p>}
      <ol
        className="storyboard"
        aria-label="Storyboard"
        style={{ '--aspect': picture ? picture.width / picture.height : 2 } as React.CSSProperties}
      >
        {frames.map(({ time, saliency }) => (
          <li key={time}>
            <button title={`Saliency ${saliency.toFixed(2)}. Click to go there.`} onClick={() => goTo(time)}>
              {picture ? (
                <Thumbnail recordingId={id} view={{ time, x: 0, y: 0, width: 1, height: 1 }} />
              ) : (
                <Glimpse of={span(Math.max(0, time - HEARD), time + HEARD)} />
              )}
              <span>
                {formatTime(time, 1)}
                {pieces.some((piece) => holds(piece, time)) && (
                  <Scissors size={11} role="img" aria-label="In the summary" />
                )}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
