import type { Media } from '#app/annotation/recording.ts';
import type { Runner } from './task.ts';

export interface Analyser {
  /** Completes "Finding ...". */
  readonly name: string;
  readonly tracks: readonly string[];
  /** Run only when it is asked for by name, which then gives all of its tracks, whatever they are. */
  readonly isOptional?: true;
  readonly suits: (media: Media) => boolean;
  /** Called in a worker, so that no other process loads its code. */
  readonly load: () => Promise<{ run: Runner }>;
}

/** Every analyser that reads media. Each runs in a process of its own. */
export const ANALYSERS: readonly Analyser[] = [
  {
    name: 'voices',
    tracks: ['voices'],
    suits: (media) => media.sounds.length > 0,
    load: () => import('./runners/voices.ts'),
  },
  {
    name: 'faces',
    tracks: ['shots', 'faces', 'costumes'],
    suits: (media) => media.picture !== null,
    load: () => import('./runners/faces.ts'),
  },
  {
    name: 'saliency',
    tracks: ['saliency'],
    isOptional: true,
    suits: () => true,
    load: () => import('./runners/saliency.ts'),
  },
];

/** Association makes these from the stored tracks. Asking for one gives them all. */
export const ASSOCIATION_TRACKS: readonly string[] = ['speaking', 'people', 'links'];

export const TRACK_NAMES: readonly string[] = [...ANALYSERS.flatMap(({ tracks }) => tracks), ...ASSOCIATION_TRACKS];

/** What analysis makes when it is not told what to. */
export const USUAL_TRACKS: readonly string[] = TRACK_NAMES.filter(
  (name) => !ANALYSERS.some(({ tracks, isOptional }) => isOptional && tracks.includes(name)),
);
