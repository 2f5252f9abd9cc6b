import { Circle, Square, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { AXES } from '#app/annotation/track.ts';
import { AFFECT_ACTIONS } from '../actions/affect-actions.ts';
import { PLAYBACK_ACTIONS } from '../actions/playback-actions.ts';
import { SCORE_ACTIONS } from '../actions/score-actions.ts';
import { ActionButton, KeyOf } from '../controls/buttons.tsx';
import { usePlayer } from '../player/player-state.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useAffect } from './affect-state.ts';
import './affect.css';
import { Agreement } from './Agreement.tsx';
import { Pad, Readout } from './Pad.tsx';

export function AffectPanel(): ReactNode {
  const isRating = useAffect((state) => state.isRating);
  const annotator = usePreferences((preferences) => preferences.annotator);
  return (
    <div className="affect" role="group" aria-label="Affect" tabIndex={0}>
      <section>
        <Pad />
        <div className="rating-controls">
          <ActionButton
            action={AFFECT_ACTIONS.rate}
            icon={isRating ? Square : Circle}
            text={isRating ? 'Stop rating' : 'Rate'}
            look="primary"
          />
          <div role="group" aria-label="Axes">
            <ActionButton action={AFFECT_ACTIONS.rateBoth} text="Both" />
            {AXES.map((axis) => (
              <ActionButton
                key={axis}
                action={axis === 'valence' ? AFFECT_ACTIONS.rateValence : AFFECT_ACTIONS.rateArousal}
                text={axis}
              />
            ))}
          </div>
          <Readout />
          {isRating ? (
            <Guidance />
          ) : (
            <ActionButton
              action={SCORE_ACTIONS.annotator}
              icon={UserRound}
              text={<span className="clipped">{annotator || 'Set your name'}</span>}
            />
          )}
        </div>
      </section>
      {isRating ? <p className="muted">Other curves of affect are out of sight while you rate.</p> : <Agreement />}
    </div>
  );
}

function Guidance(): ReactNode {
  const playing = usePlayer((state) => state.playing);
  return (
    <p className="muted" role="status">
      {playing ? 'Drag the point, or use the arrow keys.' : 'Paused.'} <KeyOf action={PLAYBACK_ACTIONS.play} />{' '}
      {playing ? 'pauses' : 'rates on'}.
    </p>
  );
}
