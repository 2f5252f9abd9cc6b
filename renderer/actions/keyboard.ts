import { applies, keyOf, type Action } from './action.ts';
import { nameKey } from './key-names.ts';
import { ACTIONS } from './menus.ts';

const TEXT_FIELD = 'textarea, select, input:not([type=checkbox], [type=radio])';
const CONTROL = 'button, input, summary';

/** Habits from other keyboards and programs, for keys that have no action of their own. */
const SAME_AS: Record<string, string> = { Backspace: 'Delete', 'Ctrl+Y': 'Ctrl+Shift+Z', Plus: '=' };

function reaches(action: Action, key: string, target: Element): boolean {
  if (target.matches(TEXT_FIELD)) return action.scope === 'everywhere' && /^(Ctrl\+|(Shift\+)?F\d)/.test(key);
  if (action.scope === 'timeline') return target.matches('#timeline, body');
  if (action.scope === 'segments' && target.closest('[role=grid]:not([aria-label=Segments])')) return false;
  return !(target.matches(CONTROL) && (key === 'Space' || key === 'Enter'));
}

export function listenToKeys(): void {
  /** What to do when each held key comes up. */
  const held = new Map<string, () => void>();
  const release = (code: string): void => {
    held.get(code)?.();
    held.delete(code);
  };

  window.addEventListener('keydown', (event) => {
    const [key, target] = [nameKey(event), event.target as Element];
    if (!key || event.defaultPrevented || event.isComposing || document.querySelector('dialog[open]')) return;
    const bound = (name: string): Action | undefined =>
      ACTIONS.find((each) => keyOf(each) === name && reaches(each, name, target) && applies(each));
    const action = bound(key) ?? bound(SAME_AS[key]);
    if (!action) return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    const onRelease = action.hold?.();
    if (onRelease) held.set(event.code, onRelease);
    else void action.run(event.repeat);
  });
  window.addEventListener('keyup', ({ code }) => release(code));
  window.addEventListener('blur', () => [...held.keys()].forEach(release));

  // A button that kept the focus after a click would take the next Space for itself.
  window.addEventListener('mousedown', (event) => {
    const target = event.target as Element;
    if (!target.closest('button') || target.closest('dialog, [draggable=true]')) return;
    event.preventDefault();
    document.getElementById('timeline')?.focus();
  });
}
