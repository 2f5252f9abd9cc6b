import { Copy, UserRound } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { SCORE_ACTIONS } from '../actions/score-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { usePreferences } from '../shell/preferences.ts';
import { Confusion } from './Confusion.tsx';
import { DifferenceBar } from './DifferenceBar.tsx';
import { Figures } from './Figures.tsx';
import { followEdits } from './following.ts';
import { PresencePlot } from './PresencePlot.tsx';
import { useScores } from './scores-state.ts';
import './scores.css';
import { Settings, SidePickers } from './Settings.tsx';
import { comparable, sidesOf } from './sides.ts';

export function ScoresPanel(): ReactNode {
  useEffect(() => followEdits(), []);
  const { choices, comparison, failure } = useScores(
    useShallow(({ choices, comparison, failure }) => ({ choices, comparison, failure })),
  );
  const tracks = useWorkspace(useShallow(({ contents }) => comparable(contents)));
  const sides = useWorkspace(useShallow(({ contents }) => sidesOf(contents, choices)));
  const annotator = usePreferences((preferences) => preferences.annotator);
  if (!sides.first)
    return <p className="empty">There is nothing to score yet. Analyse the recording, or import or label a track.</p>;
  return (
    <>
      <SidePickers tracks={tracks} sides={sides} />
      {comparison && <DifferenceBar differences={comparison.differences} sides={sides} />}
      <div className="sections scores" role="group" aria-label="Scores of B against A" tabIndex={0}>
        {!sides.second && <p className="empty">Choose a track as B, or make your own copy to correct and compare.</p>}
        {failure && <p className="empty problem">{failure}</p>}
        {comparison && <Figures comparison={comparison} isFirstPass={sides.isFirstPass} />}
        {comparison && comparison.region.length > 0 && <Confusion matrix={comparison.matrix} />}
        <PresencePlot />
        {comparison && <Settings tracks={tracks} sides={sides} matching={comparison.matching} />}
      </div>
      <div className="panel-foot annotator">
        <ActionButton
          action={SCORE_ACTIONS.annotator}
          icon={UserRound}
          text={<span className="clipped">{annotator || 'Set your name'}</span>}
        />
        <ActionButton action={SCORE_ACTIONS.ownCopy} icon={Copy} text="Your own copy" />
      </div>
    </>
  );
}
