import { create } from 'zustand';
import { request } from '../bridge.ts';
import { usePreferences } from './preferences.ts';

const INKS = ['surface', 'sunken', 'band', 'line', 'text', 'muted', 'accent', 'wave'] as const;

/** The theme's colours, for canvases, which cannot read CSS. */
export type Inks = Readonly<Record<(typeof INKS)[number], string>>;

export const useInks = create<Inks>(() => ({}) as Inks);

export function followTheme(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    const root = document.documentElement;
    root.dataset.theme = theme !== 'system' ? theme : systemDark.matches ? 'dark' : 'light';
    const style = getComputedStyle(root);
    useInks.setState(Object.fromEntries(INKS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])));
    void request('setTheme', theme);
  };
  systemDark.addEventListener('change', apply);
  usePreferences.subscribe((now, before) => now.theme !== before.theme && apply());
  apply();
}
