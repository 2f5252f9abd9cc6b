import { AudioLines, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BoxKey } from '#app/annotation/box.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf, micros, type Span } from '#app/annotation/time.ts';
import type { Label } from '#app/annotation/track.ts';
import { thumbnailUrl } from '#app/api.ts';
import { characterOf } from '#app/review/cast.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { envelope } from '../timeline/envelope.ts';
import { useReview } from './review-state.ts';
import './review.css';

const BARS = 24;

export function Thumbnail({ recordingId, view }: { recordingId: string; view: BoxKey }): ReactNode {
  return <img className="glimpse" src={thumbnailUrl(recordingId, view)} alt="" loading="lazy" draggable={false} />;
}

/** A stretch of the open recording in small: the face or outfit if it has one, else its waveform. */
export function Glimpse({ of }: { of: Span | Segment | undefined }): ReactNode {
  const recordingId = useWorkspace(({ recording }) => (recording?.media && !recording.missing ? recording.id : null));
  const [reviewer, peaks] = [useReview((review) => review.reviewer), usePlayer((player) => player.peaks)];
  const view = of && 'boxes' in of && reviewer?.viewOf(of);
  if (view && recordingId) return <Thumbnail recordingId={recordingId} view={view} />;
  if (!of || view || !peaks) return <Blank icon={of && !view ? AudioLines : UserRound} />;
  const bars = [...envelope(peaks, of.begin, lengthOf(of) / BARS, BARS)].map(
    (height, bar) => `M${bar + 2.5} ${14 - 9 * height}v${18 * height + 0.3}`,
  );
  return (
    <svg className="glimpse" viewBox="0 0 28 28" aria-hidden>
      <path d={bars.join('')} stroke="var(--wave)" strokeWidth={0.7} />
    </svg>
  );
}

/** The whole picture, in the middle of a stretch of the open recording. */
export function Still({ of }: { of: Span }): ReactNode {
  const recordingId = useWorkspace(({ recording }) => recording!.id);
  const view = { time: micros(of.begin + lengthOf(of) / 2), x: 0, y: 0, width: 1, height: 1 };
  return <Thumbnail recordingId={recordingId} view={view} />;
}

export function Blank({ icon: Icon }: { icon: typeof UserRound }): ReactNode {
  return (
    <span className="glimpse">
      <Icon size="50%" />
    </span>
  );
}

/** The surest segment of a label. */
export function LabelGlimpse({ label }: { label: Label | undefined }): ReactNode {
  const [reviewer, contents] = [
    useReview((review) => review.reviewer),
    useWorkspace((workspace) => workspace.contents),
  ];
  return <Glimpse of={label && reviewer?.examples(contents, label, 1)[0]} />;
}

/** The face of whoever a label stands for. A voice is far easier to keep in mind by its face than by its waveform. */
export function Portrait({ label, otherwise }: { label: Label | undefined; otherwise: ReactNode }): ReactNode {
  const face = useWorkspace(({ contents }) => label && characterOf(contents, label)?.faces[0]);
  return face ? <LabelGlimpse label={face} /> : otherwise;
}
