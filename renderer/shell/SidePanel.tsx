import type { ReactNode } from 'react';
import { AffectPanel } from '../affect/AffectPanel.tsx';
import { HistoryPanel } from '../history/HistoryPanel.tsx';
import { LabelsPanel } from '../labels/LabelsPanel.tsx';
import { LinksPanel } from '../people/LinksPanel.tsx';
import { PeoplePanel } from '../people/PeoplePanel.tsx';
import { MovesPreview, ProposalBar } from '../review/Proposals.tsx';
import { useReview } from '../review/review-state.ts';
import { ReviewPanel } from '../review/ReviewPanel.tsx';
import { ScoresPanel } from '../scores/ScoresPanel.tsx';
import { SegmentsPanel } from '../segments/SegmentsPanel.tsx';
import { SummaryPanel } from '../summary/SummaryPanel.tsx';
import { PANELS, usePreferences } from './preferences.ts';

const BODIES = {
  Review: ReviewPanel,
  People: PeoplePanel,
  Links: LinksPanel,
  Segments: SegmentsPanel,
  Labels: LabelsPanel,
  History: HistoryPanel,
  Scores: ScoresPanel,
  Affect: AffectPanel,
  Summary: SummaryPanel,
};

function stepTab(event: React.KeyboardEvent): void {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const panel = PANELS.at((PANELS.indexOf(usePreferences.getState().panel) + step) % PANELS.length)!;
  usePreferences.setState({ panel });
  document.getElementById(`tab-${panel}`)?.focus();
}

export function SidePanel(): ReactNode {
  const shown = usePreferences(({ panel }) => panel);
  const Body = BODIES[shown];
  const previewed = useReview(({ isPreviewing, proposal }) => (isPreviewing ? proposal : null));
  return (
    <section className="panel side" aria-label="Details" data-panel>
      <div className="tabs" role="tablist" onKeyDown={stepTab}>
        {PANELS.map((panel) => (
          <button
            key={panel}
            id={`tab-${panel}`}
            role="tab"
            tabIndex={panel === shown ? 0 : -1}
            aria-selected={panel === shown}
            onClick={() => usePreferences.setState({ panel })}
          >
            {panel}
          </button>
        ))}
      </div>
      <div className="panel-body" role="tabpanel" aria-labelledby={`tab-${shown}`}>
        {previewed ? <MovesPreview proposal={previewed} /> : <Body />}
      </div>
      <ProposalBar />
    </section>
  );
}
