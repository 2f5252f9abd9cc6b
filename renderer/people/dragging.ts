import { create } from 'zustand';
import type { Label } from '#app/annotation/track.ts';
import type { Character } from '#app/review/cast.ts';

/** A whole card, or one label of it. */
export interface Dragged {
  readonly character: Character;
  readonly label?: Label;
}

export const useDragged = create<Dragged | null>(() => null);

export function dragSource(dragged: Dragged): React.HTMLAttributes<HTMLElement> {
  return {
    draggable: true,
    onDragStart(event) {
      event.stopPropagation();
      event.dataTransfer.effectAllowed = 'move';
      useDragged.setState(dragged, true);
    },
    onDragEnd: () => useDragged.setState(null, true),
  };
}

/** `effectOf` gives what a drop would do, or nothing where it is not wanted. */
export function dropTarget(
  effectOf: (dragged: Dragged) => (() => void) | false | undefined,
): React.HTMLAttributes<HTMLElement> {
  const effect = (): (() => void) | false | undefined => {
    const dragged = useDragged.getState();
    return dragged ? effectOf(dragged) : undefined;
  };
  return {
    onDragOver(event) {
      if (!effect()) return;
      event.preventDefault();
      event.currentTarget.dataset.over = '';
    },
    onDragLeave: ({ currentTarget }) => delete currentTarget.dataset.over,
    onDrop({ currentTarget }) {
      const run = effect();
      delete currentTarget.dataset.over;
      useDragged.setState(null, true);
      if (run) run();
    },
  };
}
