import type { Box } from '#app/annotation/box.ts';
import { adjustBox, drawBox, removeKeyHere } from '../editing/boxing.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { defineActions, type Action } from './action.ts';

/** As a share of the picture. */
const STEP = 0.005;

function hasBox(): boolean {
  const { selection } = useWorkspace.getState();
  return selection.length === 1 && selection[0].boxes !== null;
}

function adjusting(name: string, key: string, by: Partial<Box>): Omit<Action, 'id'> {
  return { name, key, repeats: true, applies: hasBox, run: () => adjustBox(by) };
}

export const BOX_ACTIONS = defineActions({
  addBox: {
    name: 'Add a face box',
    key: 'B',
    applies: () => Boolean(useWorkspace.getState().recording?.media?.picture),
    run: () => drawBox({ x: 0.42, y: 0.3, width: 0.16, height: 0.3 }),
  },
  removeKey: { name: 'Remove the key on this frame', key: 'Shift+B', applies: hasBox, run: removeKeyHere },
  boxLeft: adjusting('Move box left', 'Ctrl+Left', { x: -STEP }),
  boxRight: adjusting('Move box right', 'Ctrl+Right', { x: STEP }),
  boxUp: adjusting('Move box up', 'Ctrl+Up', { y: -STEP }),
  boxDown: adjusting('Move box down', 'Ctrl+Down', { y: STEP }),
  boxNarrower: adjusting('Make box narrower', 'Ctrl+Shift+Left', { width: -STEP }),
  boxWider: adjusting('Make box wider', 'Ctrl+Shift+Right', { width: STEP }),
  boxShorter: adjusting('Make box shorter', 'Ctrl+Shift+Up', { height: -STEP }),
  boxTaller: adjusting('Make box taller', 'Ctrl+Shift+Down', { height: STEP }),
});
