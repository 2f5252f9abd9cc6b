import { ArrowRight, Sparkles } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { applyChanges, labelOf } from '#app/annotation/contents.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import type { Proposal } from '#app/review/reviewing.ts';
import { REVIEW_ACTIONS as actions } from '../actions/review-actions.ts';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { Swatch } from '../controls/Swatch.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { LabelGlimpse } from './Glimpse.tsx';
import { useReview } from './review-state.ts';
import { Tiles } from './Tiles.tsx';

const MOST_GROUPS = 30;

/** At the foot of the side panel, whichever tab is shown, because a correction can be made anywhere. */
export function ProposalBar(): ReactNode {
  const summary = useReview(({ proposal }) => proposal?.summary);
  if (!summary) return null;
  return (
    <section className="proposal" aria-label="Proposal">
      <p role="status">
        <Sparkles size={14} /> {summary}
      </p>
      <ActionButton
        action={actions.acceptProposal}
        look="primary"
        text={
          <>
            Accept <KeyOf action={actions.acceptProposal} />
          </>
        }
      />
      <ActionButton action={actions.previewProposal} look="plain" text="Preview" />
      <ActionButton action={actions.declineProposal} text="No" />
    </section>
  );
}

/** What would move, by where it would go. */
export function MovesPreview({ proposal }: { proposal: Proposal }): ReactNode {
  const contents = useWorkspace((workspace) => workspace.contents);
  const after = useMemo(
    () =>
      applyChanges(
        contents,
        proposal.changes.filter(({ table }) => table !== 'segments'),
      ),
    [contents, proposal],
  );
  const groups = [...Map.groupBy(proposal.moves, ({ segment, to }) => `${segment.trackId} ${to}`)];
  return (
    <div className="scroller">
      {groups.slice(0, MOST_GROUPS).map(([key, moves]) => {
        const [{ segment, to }] = moves;
        const [known, name] = [labelOf(contents, segment.trackId, to), nameFor(after, segment.trackId, to)];
        return (
          <section key={key} className="moves">
            <h3>
              <span className="muted clipped">
                {moves.length} from {[...new Set(moves.map((move) => move.segment.label))].join(', ')}
              </span>
              <ArrowRight size={13} role="img" aria-label="to" />
              {known && segment.boxes && <LabelGlimpse label={known} />}
              <Swatch label={labelOf(after, segment.trackId, to)} />
              {to} <span className="muted">{known ? name !== to && name : 'new'}</span>
            </h3>
            <Tiles name={`To become ${to}`} segments={moves.map((move) => move.segment)} />
          </section>
        );
      })}
      {groups.length > MOST_GROUPS && <p className="muted">And {groups.length - MOST_GROUPS} more groups.</p>}
    </div>
  );
}
