import type { ReactNode } from 'react';
import { trialOf, type Card } from '#app/teaching/card.ts';
import {
  accuracyOf,
  hasBackground,
  type AffectReport,
  type ClassReport,
  type MotionReport,
} from '#app/teaching/report.ts';
import { AXES } from '#app/teaching/subject.ts';
import { Confusion, type Reading } from '../scores/Confusion.tsx';
import '../scores/scores.css';

const IN_EXAMPLES: Reading = {
  caption: 'examples, with your label down and the model’s across',
  lastRow: 'empty',
  lastColumn: 'empty',
  lastAgree: true,
  amount: String,
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** How a model did on the examples that it had not been taught. */
export function Score({ card }: { card: Card }): ReactNode {
  const { report } = card;
  return (
    <div className="score">
      {report.kind === 'classes' && <Classes report={report} />}
      {report.kind === 'affect' && <Axes report={report} />}
      {report.kind === 'motion' && <Motion report={report} />}
      <p className="muted">{trialOf(card)}</p>
    </div>
  );
}

function Classes({ report }: { report: ClassReport }): ReactNode {
  const { labels, counts } = report;
  const times = counts.map((row) => Float64Array.from(row));
  return (
    <>
      <p role="status">
        <strong>{percent(accuracyOf(report))}</strong> of your examples were labelled rightly while held out.
      </p>
      <Confusion
        matrix={{ reference: labels, hypothesis: labels, partners: [...labels.keys()], times }}
        reading={hasBackground(report) ? IN_EXAMPLES : { ...IN_EXAMPLES, lastRow: null, lastColumn: null }}
      />
    </>
  );
}

function Axes({ report }: { report: AffectReport }): ReactNode {
  return AXES.map((axis) => (
    <p key={axis} role="status">
      <strong>{report[axis].correlation.toFixed(2)}</strong> correlation for {axis}, and{' '}
      {percent(report[axis].threeClassAccuracy)} right in three classes.
    </p>
  ));
}

function Motion({ report: { sentences, refined } }: { report: MotionReport }): ReactNode {
  return (
    <p role="status">
      <strong>{refined.correlation.toFixed(2)}</strong> correlation with the real mouth while held out, over {sentences}{' '}
      sentences.
    </p>
  );
}
