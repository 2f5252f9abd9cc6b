import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { Search } from '#app/annotation/search.ts';
import { usePreferences } from '../shell/preferences.ts';

export interface Filter extends Search {
  readonly scope: 'track' | 'recording' | 'project';
  readonly onlyUnchecked: boolean;
  /** Null while the replace row is closed. */
  readonly replacement: string | null;
}

export const useFilter = create<Filter>(() => ({
  text: '',
  matchCase: false,
  wholeLabel: false,
  scope: 'track',
  onlyUnchecked: false,
  replacement: null,
}));

export function startSearch(replacing: boolean): void {
  flushSync(() => {
    usePreferences.setState({ panel: 'Segments' });
    if (replacing) useFilter.setState(({ replacement }) => ({ replacement: replacement ?? '', onlyUnchecked: false }));
  });
  const field = document.querySelector<HTMLInputElement>('#find');
  field?.focus();
  field?.select();
}
