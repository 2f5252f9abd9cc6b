import { X } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { openProposals } from '#app/teaching/questions.ts';
import { TEACH_ACTIONS as actions } from '../actions/teach-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { useTeaching } from './teaching-state.ts';
import { counted, proposalsElsewhere } from './teaching.ts';
import './teaching.css';

/** At the foot of the Review panel: what is left to answer, and the ways on. */
export function TeachingBar({ track }: { track: string }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const recordingId = useWorkspace(({ recording }) => recording?.id);
  const isWorking = useTeaching(({ activity }) => activity !== null);
  const left = useMemo(() => openProposals(contents).length, [contents]);
  const isDone = left === 0;
  const [elsewhere, setElsewhere] = useState(0);
  useEffect(() => {
    void proposalsElsewhere(track).then(({ length }) => setElsewhere(length));
  }, [track, recordingId, isWorking, isDone]);
  return (
    <p className="panel-foot teaching-bar">
      <span className="spring clipped">{counted(left, 'proposal')} left here</span>
      {elsewhere > 0 && (
        <ActionButton action={actions.nextProposals} look="plain" text={`${counted(elsewhere, 'more recording')}`} />
      )}
      <ActionButton action={actions.teachAgain} look={isDone ? 'primary' : 'plain'} text="Teach again" />
    </p>
  );
}

/** In the status bar. */
export function TeachingProgress(): ReactNode {
  const activity = useTeaching((teaching) => teaching.activity);
  if (!activity) return null;
  return (
    <span className="analysis">
      <span className="clipped">
        {activity.name} {Math.floor(100 * activity.share)}%
      </span>
      <progress value={activity.share} aria-label="Taught model" />
      <ActionButton action={actions.cancelTeaching} icon={X} />
    </span>
  );
}
