import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { lengthOf, overlap, toSeconds, type Span } from '#app/annotation/time.ts';
import { bisect, type Timeline } from '#app/annotation/timeline.ts';
import type { Differences } from '#app/scoring/differences.ts';
import { SCORE_ACTIONS } from '../actions/score-actions.ts';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { timelinesOf } from './following.ts';
import { useScores } from './scores-state.ts';
import { SIDE_NAMES } from './settling.ts';
import type { Sides } from './sides.ts';

function saidBy(timeline: Timeline, span: Span): string {
  const labels = timeline.touching(span).flatMap((each) => (overlap(each, span) > 0 ? each.label || 'unlabelled' : []));
  return [...new Set(labels)].join(', ') || 'nothing';
}

/** Steps through the differences, and offers what each side says of the one in hand. */
export function DifferenceBar({
  differences: { begins, ends },
  sides,
}: {
  differences: Differences;
  sides: Sides;
}): ReactNode {
  const current = useScores((state) => state.current);
  const timelines = timelinesOf(
    useWorkspace(({ contents }) => contents),
    sides,
  );
  const count = begins.length.toLocaleString('en');
  const place = current ? bisect(ends.length, (at) => ends[at] > current.begin) : 0;
  const isListed = current && begins[place] < current.end;
  return (
    <div className="panel-bar difference-bar">
      <ActionButton action={SCORE_ACTIONS.previousDifference} icon={ChevronLeft} />
      <ActionButton action={SCORE_ACTIONS.nextDifference} icon={ChevronRight} />
      <span role="status">
        {isListed
          ? `${place + 1} of ${count} · ${toSeconds(lengthOf(current)).toFixed(1)} s`
          : `${begins.length > 0 ? count : 'No'} difference${begins.length === 1 ? '' : 's'}`}
      </span>
      {current && timelines
        ? [SCORE_ACTIONS.takeFirst, SCORE_ACTIONS.takeSecond].map((action, side) => (
            <ActionButton
              key={action.id}
              action={action}
              look="plain"
              text={
                <>
                  <span className="clipped">
                    {SIDE_NAMES[side]}: <bdi>{saidBy(timelines[side], current)}</bdi>
                  </span>
                  <KeyOf action={action} />
                </>
              }
            />
          ))
        : begins.length > 0 && (
            <span className="muted clipped">
              <KeyOf action={SCORE_ACTIONS.nextDifference} /> plays the next
            </span>
          )}
    </div>
  );
}
