import { create } from 'zustand';

/** The two screens that list every action. They are opened by name, because an action cannot import the list it is in. */
export type Overlay = 'palette' | 'keys' | null;

export const useOverlay = create<Overlay>(() => null);

export function showOverlay(overlay: Overlay): void {
  useOverlay.setState(overlay, true);
}
