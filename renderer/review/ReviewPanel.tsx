import { AudioLines, CircleCheckBig, Play } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Outlook, Question } from '#app/review/reviewing.ts';
import type { Action } from '../actions/action.ts';
import { REVIEW_ACTIONS as actions } from '../actions/review-actions.ts';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { answer, askSkippedAgain } from './answering.ts';
import { presentQuestion, wordingOf } from './asking.ts';
import { Blank, Glimpse, Portrait, Thumbnail } from './Glimpse.tsx';
import { stopPlaying } from './playing.ts';
import { useReview } from './review-state.ts';

const MOST_CANDIDATES = 8;

export function ReviewPanel(): ReactNode {
  const { question, outlook, skipped } = useReview();
  const contents = useWorkspace((workspace) => workspace.contents);
  const isReady = usePlayer(({ status }) => status.is === 'ready');
  const key = question?.key;
  useEffect(() => {
    if (key !== undefined) presentQuestion();
  }, [key, isReady]);
  useEffect(() => stopPlaying, []);

  if (!contents.tracks.some(({ role }) => role === 'voices' || role === 'faces')) {
    return (
      <div className="empty">
        Analyse the recording first. Its likeliest mistakes then come up here, one question at a time.
      </div>
    );
  }
  if (!question)
    return (
      outlook && (
        <>
          <Finished skipped={skipped.size} />
          <Progress outlook={outlook} />
        </>
      )
    );
  const { title, sample, example, yes, no } = wordingOf(question, contents);
  const elsewhere = example?.elsewhere;
  return (
    <>
      <div className="question scroller">
        <h2 aria-live="polite">
          <span className="spring">{title}</span>
          <span className="muted">{sample.of && formatTime(sample.of.begin, 0)}</span>
        </h2>
        <div className="evidence">
          <Evidence action={actions.playQuestion} heading="This" caption={sample.caption}>
            <Glimpse of={sample.of} />
          </Evidence>
          {example && (
            <Evidence action={actions.playExample} heading="A sure example" caption={example.caption}>
              {!elsewhere ? (
                <Portrait label={example.voice} otherwise={<Glimpse of={example.of} />} />
              ) : elsewhere.view ? (
                <Thumbnail recordingId={elsewhere.recordingId} view={elsewhere.view} />
              ) : (
                <Blank icon={AudioLines} />
              )}
            </Evidence>
          )}
        </div>
        <div className="answers">
          <Reply action={actions.yes} text={yes} look="primary" />
          <Reply action={actions.no} text={no} look="plain" />
          <span className="spring" />
          <Reply action={actions.skip} text="Not sure" look="tool" />
        </div>
        {question.kind === 'who' && <Others question={question} />}
      </div>
      {outlook && <Progress outlook={outlook} />}
    </>
  );
}

function Evidence({
  action,
  heading,
  caption,
  children,
}: {
  action: Action;
  heading: string;
  caption: string;
  children: ReactNode;
}): ReactNode {
  return (
    <button title={action.name} onClick={() => void action.run()}>
      {children}
      <span>
        <b>{heading}</b>
        <span className="muted clipped">{caption}</span>
        <span>
          <Play size={11} /> <KeyOf action={action} />
        </span>
      </span>
    </button>
  );
}

function Reply({
  action,
  text,
  look,
}: {
  action: Action;
  text: string;
  look: 'primary' | 'plain' | 'tool';
}): ReactNode {
  return (
    <ActionButton
      action={action}
      look={look}
      text={
        <>
          <span className="clipped">{text}</span> <KeyOf action={action} />
        </>
      }
    />
  );
}

function Others({ question }: { question: Extract<Question, { kind: 'who' }> }): ReactNode {
  return (
    <div className="others" role="group" aria-label="Someone else">
      {question.candidates.slice(1, MOST_CANDIDATES + 1).map(({ label, example }) => (
        <button key={label.id} className="chip" onClick={() => answer({ label: label.text })}>
          {example?.boxes ? (
            <Glimpse of={example} />
          ) : (
            <Portrait label={label} otherwise={<Glimpse of={example ?? undefined} />} />
          )}
          <Swatch label={label} />
          <span className="clipped">{label.text}</span>
          {label.key && <kbd>{label.key}</kbd>}
        </button>
      ))}
    </div>
  );
}

function Finished({ skipped }: { skipped: number }): ReactNode {
  return (
    <div className="empty spring">
      <CircleCheckBig size={28} />
      <p>No question is left that is likely to mend anything.</p>
      {skipped > 0 && (
        <button className="plain" onClick={askSkippedAgain}>
          Ask the {skipped} skipped again
        </button>
      )}
    </div>
  );
}

function Progress({ outlook: { checkedShare, errorLeft } }: { outlook: Outlook }): ReactNode {
  const percent = (share: number): string => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
  return (
    <p className="panel-foot outlook">
      <progress value={checkedShare} aria-label="Share checked" />
      <span className="spring">{percent(checkedShare)} checked</span>
      {errorLeft !== null && (
        <span title="The share of labelled time that is estimated to have the wrong person">
          About {percent(errorLeft)} still wrong
        </span>
      )}
    </p>
  );
}
