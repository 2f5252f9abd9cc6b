import type { ReactNode } from 'react';
import { AXES } from '#app/annotation/track.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { colourOf, compareCurves, ownerOf, type Compared } from './comparison.ts';

function figure(value: number | null | undefined): string {
  return value?.toFixed(2) ?? '–';
}

function keyOf({ track, isMachine }: Compared): string {
  const isCorrection = !isMachine && track.origin.by === 'analyser';
  return `${ownerOf(track)}${isCorrection ? ', as redrawn' : ''}`;
}

export function Agreement(): ReactNode {
  const contents = useWorkspace((state) => state.contents);
  const comparisons = AXES.map((axis) => compareCurves(contents, axis));
  const owners = new Map(comparisons.flatMap(({ curves }) => curves.map((each) => [keyOf(each), each] as const)));
  if (owners.size < 2) {
    return (
      <p className="muted">Agreement shows here once a second annotator, or a taught model, has rated the recording.</p>
    );
  }
  return (
    <table className="agreement" aria-label="Agreement">
      <thead>
        <tr>
          <td />
          <th colSpan={2}>Valence</th>
          <th colSpan={2}>Arousal</th>
        </tr>
        <tr>
          <th>Against the others’ mean</th>
          {AXES.flatMap((axis) => [
            <th key={axis} title="Pearson’s correlation: whether they rise and fall together">
              r
            </th>,
            <th key={`${axis} CCC`} title="Lin’s concordance, which also asks for the same level and spread">
              CCC
            </th>,
          ])}
        </tr>
      </thead>
      <tbody>
        {Array.from(owners, ([owner, { track, isMachine }]) => (
          <tr key={owner}>
            <th className="clipped">
              <i data-machine={isMachine} style={{ color: colourOf(contents, track) }} /> {owner}
            </th>
            {comparisons.flatMap(({ curves }, axis) => {
              const own = curves.find((each) => keyOf(each) === owner);
              return [own?.correlation, own?.concordance].map((value, at) => (
                <td key={`${axis} ${at}`}>{figure(value)}</td>
              ));
            })}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr title="For interval values, over the time that two or more annotators have rated">
          <th>Krippendorff’s alpha</th>
          {comparisons.map(({ alpha }, axis) => (
            <td key={AXES[axis]} colSpan={2}>
              {figure(alpha)}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
