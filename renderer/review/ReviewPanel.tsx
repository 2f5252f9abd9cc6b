import { AudioLines, CircleCheckBig, Play } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { vocabularyOf } from '#app/annotation/contents.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import type { Outlook, Question } from '#app/review/reviewing.ts';
import type { Action } from '../actions/action.ts';
import { REVIEW_ACTIONS as actions } from '../actions/review-actions.ts';
import { SEGMENT_ACTIONS } from '../actions/segment-actions.ts';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { TeachingBar } from '../teaching/TeachingBar.tsx';
import { useTeaching } from '../teaching/teaching-state.ts';
import { inLaneOrder } from '../timeline/layout.ts';
import { answer, askSkippedAgain } from './answering.ts';
import { presentQuestion, wordingOf } from './asking.ts';
import { Blank, Glimpse, Portrait, Still, Thumbnail } from './Glimpse.tsx';
import { stopPlaying } from './playing.ts';
import { useReview } from './review-state.ts';

const MOST_CANDIDATES = 8;

export function ReviewPanel(): ReactNode {
  const { question, outlook, skipped } = useReview();
  const contents = useWorkspace((workspace) => workspace.contents);
  const isReady = usePlayer(({ status }) => status.is === 'ready');
  const taught = useTeaching(({ track }) => track);
  const isWorking = useTeaching(({ activity }) => activity !== null);
  const key = question?.key;
  const isTaught = question?.kind === 'taught';
  const presented = useRef('');
  useEffect(() => {
    // Labelling goes on between proposals, and must not lose the selection to the same question after each edit.
    if (key === undefined || (isTaught && presented.current === `${key} ${isReady}`)) return;
    presented.current = `${key} ${isReady}`;
    presentQuestion();
  }, [key, isReady, isTaught]);
  useEffect(() => stopPlaying, []);

  const hasPeople = contents.tracks.some(({ role }) => role === 'voices' || role === 'faces');
  if (!hasPeople && !question && taught === null) {
    return (
      <div className="empty">
        Analyse the recording first, or teach from a track. Likely mistakes and proposals then come up here, one
        question at a time.
      </div>
    );
  }
  const foot = (
    <>
      {taught !== null && <TeachingBar track={taught} />}
      {hasPeople && outlook && !isTaught && <Progress outlook={outlook} />}
    </>
  );
  if (!question)
    return (
      outlook && (
        <>
          {isWorking ? (
            <p className="empty spring">Proposals come up here as they are found.</p>
          ) : (
            <Finished skipped={skipped.size} />
          )}
          {foot}
        </>
      )
    );
  const { title, sample, example, isSeen, yes, no } = wordingOf(question, contents);
  const elsewhere = example?.elsewhere;
  return (
    <>
      <div className="question scroller">
        <h2 aria-live="polite">
          <span className="spring">{title}</span>
          <span className="muted">{sample.of && formatTime(sample.of.begin, 0)}</span>
        </h2>
        <div className="evidence" data-whole-picture={isSeen}>
          <Evidence action={actions.playQuestion} heading="This" caption={sample.caption}>
            {isSeen ? <Still of={sample.of!} /> : <Glimpse of={sample.of} />}
          </Evidence>
          {example && (
            <Evidence action={actions.playExample} heading="A sure example" caption={example.caption}>
              {isSeen ? (
                <Still of={example.of} />
              ) : !elsewhere ? (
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
        {question.kind === 'taught' && <OtherLabels of={question.sample} />}
      </div>
      {foot}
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

function OtherLabels({ of: { trackId, label: proposed } }: { of: Segment }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const others = inLaneOrder(vocabularyOf(contents, trackId)).filter(({ text }) => text !== proposed);
  return (
    <div className="others labels" role="group" aria-label="Something else">
      {others.slice(0, MOST_CANDIDATES).map((label) => (
        <button key={label.id} className="chip" onClick={() => answer({ label: label.text })}>
          <Swatch label={label} />
          <span className="clipped">{label.text}</span>
          {label.key && <kbd>{label.key}</kbd>}
        </button>
      ))}
      <ActionButton
        action={SEGMENT_ACTIONS.typeLabel}
        text={
          <>
            Another label… <KeyOf action={SEGMENT_ACTIONS.typeLabel} />
          </>
        }
      />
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
