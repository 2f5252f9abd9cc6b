import type { Span } from '../../annotation/time.ts';
import type { Progress } from '../inputs.ts';
import { activitiesFrom, type FoundActivity } from './locate/activities.ts';
import { choose } from './locate/choose.ts';
import { takesIn, TICK } from './locate/takes-in.ts';
import type { Scene } from './scene.ts';

export type { FoundActivity };

/** When and where something in the picture moves with the sound. `Cutter` then cuts it out. */
export async function findSources(scene: Scene, searched: Span, progress?: Progress): Promise<FoundActivity[]> {
  const takes = await takesIn(scene, searched, progress);
  const { choices, offset } = choose(takes);
  return activitiesFrom(takes, choices, offset * TICK, searched);
}
