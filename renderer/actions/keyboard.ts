import { applies, keyOf, type Action } from './action.ts';
import { nameKey } from './key-names.ts';
import { ACTIONS } from './menus.ts';

const TEXT_FIELD = 'textarea, select, input:not([type=checkbox], [type=radio])';
const CONTROL = 'button, input, summary';

function reaches(action: Action, key: string, target: Element): boolean {
  if (target.matches(TEXT_FIELD)) return action.scope === 'everywhere' && /^(Ctrl\+|(Shift\+)?F\d)/.test(key);
  if (action.scope === 'timeline') return target.matches('#timeline, body');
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
    const action = ACTIONS.find((each) => keyOf(each) === key && reaches(each, key, target) && applies(each));
    if (!action) return;
    event.preventDefault();
    if (event.repeat && !action.repeats) return;
    const onRelease = action.hold?.();
    if (onRelease) held.set(event.code, onRelease);
    else void action.run();
  });
  window.addEventListener('keyup', ({ code }) => release(code));
  window.addEventListener('blur', () => [...held.keys()].forEach(release));

  // A button that kept the focus after a click would take the next Space for itself.
  window.addEventListener('mousedown', (event) => {
    const target = event.target as Element;
    if (!target.closest('button') || target.closest('dialog')) return;
    event.preventDefault();
    document.getElementById('timeline')?.focus();
  });
}
