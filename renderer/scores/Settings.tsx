import type { ReactNode } from 'react';
import { toSeconds } from '#app/annotation/time.ts';
import type { Track } from '#app/annotation/track.ts';
import type { Matching } from '#app/scoring/matching.ts';
import { choose, useScores } from './scores-state.ts';
import { hasFirstPass, type Sides } from './sides.ts';

type Option = readonly [value: string | number, text: string];

interface SelectProps {
  readonly name: ReactNode;
  readonly value: string | number;
  readonly options: readonly Option[];
  readonly onChange: (value: string) => void;
}

function Select({ name, value, options, onChange }: SelectProps): ReactNode {
  return (
    <label>
      {name}
      <select value={value} onChange={({ target }) => onChange(target.value)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

const trackOptions = (tracks: readonly Track[]): Option[] => tracks.map(({ id, name }) => [id, name]);
const timeOptions = (...times: number[]): Option[] => times.map((time) => [time, `${toSeconds(time)} s`]);

export function SidePickers({ tracks, sides }: { tracks: readonly Track[]; sides: Sides }): ReactNode {
  const firstPasses = tracks.filter(hasFirstPass).map(({ id, name }): Option => [`${id} pass`, `${name}, first pass`]);
  return (
    <div className="panel-bar side-pickers">
      <Select
        name={<b title="The reference">A</b>}
        value={sides.first!.id}
        options={trackOptions(tracks)}
        onChange={(id) => choose({ firstId: Number(id), finalId: null })}
      />
      <Select
        name={<b title="Measured against A">B</b>}
        value={sides.second ? `${sides.second.id}${sides.isFirstPass ? ' pass' : ''}` : ''}
        options={[...(sides.second ? [] : [['', 'Choose a track'] as const]), ...trackOptions(tracks), ...firstPasses]}
        onChange={(value) => choose({ secondId: Number.parseInt(value), isFirstPass: value.endsWith('pass') })}
      />
    </div>
  );
}

export function Settings({
  tracks,
  sides,
  matching,
}: {
  tracks: readonly Track[];
  sides: Sides;
  matching: Matching;
}): ReactNode {
  const { collar, skipOverlap, shortest } = useScores(({ choices }) => choices);
  return (
    <section className="score-settings">
      <h2>Settings</h2>
      <Select
        name="Take sides into"
        value={sides.final?.id ?? ''}
        options={[...(sides.final ? [] : [['', 'A new track, “final”'] as const]), ...trackOptions(tracks)]}
        onChange={(id) => choose({ finalId: Number(id) })}
      />
      <Select
        name="Labels match"
        value={matching}
        options={[
          ['name', 'By name'],
          ['time', 'By shared time'],
        ]}
        onChange={(value) => choose({ matching: value as Matching })}
      />
      <Select
        name="Briefest difference"
        value={shortest}
        options={timeOptions(0, 1e5, 25e4, 5e5, 1e6)}
        onChange={(time) => choose({ shortest: Number(time) })}
      />
      <Select
        name="DER collar, per side"
        value={collar}
        options={timeOptions(0, 1e5, 125e3, 25e4, 5e5)}
        onChange={(time) => choose({ collar: Number(time) })}
      />
      <Select
        name="Overlap in DER"
        value={String(skipOverlap)}
        options={[
          ['false', 'Included'],
          ['true', 'Left out'],
        ]}
        onChange={(value) => choose({ skipOverlap: value === 'true' })}
      />
    </section>
  );
}
