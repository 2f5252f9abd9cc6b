import { create } from 'zustand';
import type { Stroke } from '#app/analysers/sources/markings.ts';
import { isSourcesTrack } from '#app/analysers/sources/sources-track.ts';
import type { Track } from '#app/annotation/track.ts';
import { activeTrack, useWorkspace, type Workspace } from '../editing/workspace.ts';

/** Radii, in heights of the picture. */
export const BRUSHES = [0.008, 0.016, 0.03, 0.06, 0.1];

interface SourcesState {
  readonly view: 'mask' | 'coherence' | 'picture';
  /** What the pointer paints, if it does. */
  readonly painting: Stroke['kind'] | null;
  readonly brush: number;
  /** Long work that can be cancelled. */
  readonly labour: { readonly activity: string; readonly share: number } | null;
}

export const useSources = create<SourcesState>(() => ({
  view: 'mask',
  painting: null,
  brush: BRUSHES[2],
  labour: null,
}));

/** The active track, if it is one of sound sources on a recording that has a picture. */
export function sourcesTrack(workspace: Workspace = useWorkspace.getState()): Track | undefined {
  const track = activeTrack(workspace);
  return isSourcesTrack(track) && workspace.recording?.media?.picture ? track : undefined;
}
