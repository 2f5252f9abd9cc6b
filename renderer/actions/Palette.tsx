import type { ReactNode } from 'react';
import { Picker } from '../controls/Picker.tsx';
import { showOverlay } from '../shell/overlay.ts';
import { applies, keyOf } from './action.ts';
import { ACTIONS, MENUS } from './menus.ts';

export function Palette(): ReactNode {
  const options = Object.entries(MENUS).flatMap(([detail, sections]) =>
    sections
      .flat()
      .filter(applies)
      .map((action) => ({ value: action.id, text: action.name, detail, key: keyOf(action) })),
  );
  const run = (id: string | null): void => {
    showOverlay(null);
    void ACTIONS.find((action) => action.id === id)?.run();
  };
  return <Picker title="Command" options={options} onClose={run} />;
}
