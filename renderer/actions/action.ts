import { useSyncExternalStore } from 'react';
import { useAffect } from '../affect/affect-state.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { usePlayer } from '../player/player-state.ts';
import { useReview } from '../review/review-state.ts';
import { useScores } from '../scores/scores-state.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useSources } from '../sources/sources-state.ts';
import { useTeaching } from '../teaching/teaching-state.ts';
import { useSummary, useWishes } from '../summary/summary-state.ts';

/** Something that the user can do. Menus, buttons, the palette, the key sheet and the manual all come from these. */
export interface Action {
  readonly id: string;
  readonly name: string;
  /** The default. Actions may share a key if they apply at different times. */
  readonly key?: string;
  /** Where its key works: by default everywhere but in a text field. 'segments' leaves out tables of other things too. */
  readonly scope?: 'timeline' | 'segments' | 'everywhere';
  /** Whether holding its key repeats it. */
  readonly repeats?: boolean;
  applies?(): boolean;
  /** For a switch. */
  isOn?(): boolean;
  /** `isRepeat` is true if its key is being held down. */
  run(isRepeat?: boolean): unknown;
  /** Called in place of `run` when its key goes down. It may give what to do when the key comes up. */
  hold?(): (() => void) | undefined;
}

export type Sections = readonly (readonly Action[])[];

/** Each action's id is its name in the object. */
export function defineActions<Id extends string>(actions: Record<Id, Omit<Action, 'id'>>): Record<Id, Action> {
  const entries = Object.entries<Omit<Action, 'id'>>(actions).map(([id, action]) => [id, { ...action, id }]);
  return Object.fromEntries(entries);
}

export function keyOf(
  action: Action,
  keys: Record<string, string | null> = usePreferences.getState().keys,
): string | null {
  return action.id in keys ? keys[action.id] : (action.key ?? null);
}

export function applies(action: Action): boolean {
  return action.applies?.() ?? true;
}

/** Calls back on any change that could alter whether an action applies or is on. */
export function watchActions(listener: () => void): () => void {
  const stores = [
    useWorkspace,
    useLibrary,
    usePlayer,
    usePreferences,
    useReview,
    useScores,
    useSources,
    useAffect,
    useTeaching,
    useSummary,
    useWishes,
  ];
  const stops = stores.map((store) => store.subscribe(listener));
  return () => stops.forEach((stop) => stop());
}

export function useAction(action: Action): { enabled: boolean; on: boolean | undefined; key: string | null } {
  return {
    enabled: useSyncExternalStore(watchActions, () => applies(action)),
    on: useSyncExternalStore(watchActions, () => action.isOn?.()),
    key: usePreferences(({ keys }) => keyOf(action, keys)),
  };
}

export function hasProject(): boolean {
  return useLibrary.getState().project !== null;
}

export function hasRecording(): boolean {
  return useWorkspace.getState().recording !== null;
}

export function hasSelection(): boolean {
  return useWorkspace.getState().selection.length > 0;
}

export function hasTrack(): boolean {
  return useWorkspace.getState().trackId !== null;
}
