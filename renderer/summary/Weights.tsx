import { useEffect, useRef, type ReactNode } from 'react';
import { MODALITIES, type Modality } from '#app/analysers/saliency/curves.ts';
import { partOf, weightsOf } from '#app/analysers/saliency/tracks.ts';
import type { Track } from '#app/annotation/track.ts';
import { fusedTrack, setWeights } from './summarising.ts';

const NAMES: Record<Modality, string> = { audio: 'Sound', visual: 'Picture', text: 'Text' };
/** Longer than the gap between the repeats of a held key. */
const REST_MS = 150;

export function Weights({ tracks }: { tracks: readonly Track[] }): ReactNode {
  const weights = weightsOf(partOf(tracks, 'fused'));
  const present = MODALITIES.filter((name) => partOf(tracks, name));
  const total = present.reduce((sum, name) => sum + weights[name], 0);
  return MODALITIES.map((name) => (
    <label key={name} className="weight">
      {NAMES[name]}
      <Slider name={name} weight={weights[name]} disabled={!present.includes(name)} />
      <span className="muted">
        {present.includes(name) ? `${Math.round((100 * weights[name]) / (total || 1))}%` : 'none'}
      </span>
    </label>
  ));
}

/** It makes its edit once it has been let go and has come to rest, since each edit stores the whole curve. */
function Slider({ name, weight, disabled }: { name: Modality; weight: number; disabled: boolean }): ReactNode {
  const ref = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const input = ref.current!;
    const show = (): void => void (input.valueAsNumber = weightsOf(fusedTrack())[name]);
    let timer = 0;
    const commitSoon = (): void => {
      const [track, wanted] = [fusedTrack(), input.valueAsNumber];
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        if (fusedTrack()?.id === track?.id) setWeights({ ...weightsOf(fusedTrack()), [name]: wanted });
        show();
      }, REST_MS);
    };
    show();
    // React's own onChange does not wait for the pointer to let go.
    input.addEventListener('change', commitSoon);
    return () => input.removeEventListener('change', commitSoon);
  }, [name, weight]);
  return (
    <input
      ref={ref}
      type="range"
      min={0}
      max={1}
      step={0.05}
      disabled={disabled}
      aria-label={`Weight of ${NAMES[name].toLowerCase()}`}
      onClick={() => document.getElementById('timeline')?.focus()}
    />
  );
}
