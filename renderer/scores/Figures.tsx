import type { ReactNode } from 'react';
import { formatTime } from '#app/annotation/timecode.ts';
import { toSeconds } from '#app/annotation/time.ts';
import { readingOf } from '#app/scoring/agreement.ts';
import { TOLERANCE } from '#app/scoring/boundaries.ts';
import type { Comparison } from '#app/scoring/comparison.ts';
import { percent, ratesOf } from '#app/scoring/score.ts';
import { useScores } from './scores-state.ts';

type Figure = readonly [name: string, value: string, meaning: string];

function inPercent(rate: number | null): string {
  return rate === null ? '–' : `${rate.toFixed(1)}%`;
}

function List({ className, figures }: { className: string; figures: readonly Figure[] }): ReactNode {
  return (
    <dl className={className}>
      {figures.map(([name, value, meaning]) => (
        <div key={name} title={meaning}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Figures({ comparison, isFirstPass }: { comparison: Comparison; isFirstPass: boolean }): ReactNode {
  const { components, region, kappa, alpha, agreed, matching } = comparison;
  const { collar, skipOverlap } = useScores(({ choices }) => choices);
  const rates = ratesOf(components);
  const share = (time: number): string => inPercent(percent(time, components.total));
  const within = `within ${toSeconds(TOLERANCE)} s`;
  const headline: Figure[] = [
    ['DER', inPercent(rates.der), 'Diarization error rate of B against A: miss, false alarm and confusion'],
    ['JER', inPercent(rates.jer), 'Jaccard error rate: every speaker of A counts the same'],
    ['Kappa', kappa?.toFixed(3) ?? '–', 'Cohen’s kappa over time'],
    ['Alpha', alpha?.toFixed(3) ?? '–', 'Krippendorff’s alpha over time'],
  ];
  const details: Figure[] = [
    ['Miss', share(components.miss), 'Time that A has and B lacks'],
    ['False alarm', share(components.falseAlarm), 'Time that B has and A lacks'],
    ['Confusion', share(components.confusion), 'Time that B gives to someone else'],
    [
      'Time agreed',
      inPercent(agreed),
      `With labels matched by ${matching}. Silence counts, and overlap must match in full`,
    ],
    ['Purity', inPercent(rates.purity), 'How much of each label of B is one label of A'],
    ['Coverage', inPercent(rates.coverage), 'How much of each label of A is one label of B'],
    ['Boundary precision', inPercent(rates.boundaryPrecision), `Boundaries of B that A has, ${within}`],
    ['Boundary recall', inPercent(rates.boundaryRecall), `Boundaries of A that B has, ${within}`],
  ];
  if (region.length === 0) return <p className="empty">Both tracks are empty.</p>;
  return (
    <section aria-label="Figures">
      <List className="headline" figures={headline} />
      <p className="muted">
        {isFirstPass
          ? 'Against a first pass, these measure what was corrected. Errors that are in both do not show.'
          : `Kappa and alpha: ${readingOf(alpha)}`}
      </p>
      <List className="details" figures={details} />
      <p className="muted">
        Scored from {formatTime(region[0].begin, 1)} to {formatTime(region[0].end, 1)}, collar {toSeconds(collar)} s per
        side, overlap {skipOverlap ? 'left out' : 'included'}.
      </p>
    </section>
  );
}
