import { useState, type ReactNode } from 'react';
import { Dialog } from '../controls/Dialog.tsx';
import { showOverlay } from '../shell/overlay.ts';
import { usePreferences } from '../shell/preferences.ts';
import { keyOf, type Action } from './action.ts';
import { nameKey, showKey } from './key-names.ts';
import './key-sheet.css';
import { ACTIONS, MENUS } from './menus.ts';

/** Gives an action a key, or none. Returns the actions that lost it. */
function bind(action: Action, key: string | null): Action[] {
  // Actions that share a key by design never apply at the same time.
  const isRival = (other: Action): boolean =>
    other !== action && keyOf(other) === key && !(other.key === key && action.key === key);
  const rivals = key ? ACTIONS.filter(isRival) : [];
  const lost = Object.fromEntries(rivals.map(({ id }) => [id, null]));
  usePreferences.setState(({ keys }) => ({ keys: { ...keys, ...lost, [action.id]: key } }));
  return rivals;
}

export function KeySheet(): ReactNode {
  const keys = usePreferences((preferences) => preferences.keys);
  const [changing, setChanging] = useState<Action | null>(null);
  const [message, setMessage] = useState('');

  const capture = (event: React.KeyboardEvent): void => {
    const key = nameKey(event.nativeEvent);
    if (!changing || !key) return;
    event.preventDefault();
    setChanging(null);
    if (key === 'Escape') return;
    const rivals = bind(changing, key === 'Backspace' ? null : key);
    setMessage(rivals.map(({ name }) => `“${name}” had that key, and now has none.`).join(' '));
  };

  return (
    <Dialog title="Keys" className="key-sheet" onClose={() => showOverlay(null)}>
      <div className="key-scroller" onKeyDown={capture}>
        <div className="key-columns">
          {Object.entries(MENUS).map(([title, sections]) => (
            <section key={title}>
              <h3>{title}</h3>
              {sections.flat().map((action) => {
                const key = keyOf(action, keys);
                return (
                  <button
                    key={action.id}
                    type="button"
                    onClick={() => setChanging(action)}
                    onBlur={() => setChanging(null)}
                  >
                    <span className="clipped">{action.name}</span>
                    {changing === action ? <em>Press a key</em> : key && <kbd>{showKey(key)}</kbd>}
                  </button>
                );
              })}
            </section>
          ))}
        </div>
      </div>
      <footer>
        <p className="muted spring" role="status">
          {changing
            ? 'Press the new key. Backspace leaves the action without one; Escape keeps the old one.'
            : message || 'Choose an action to change its key.'}
        </p>
        <button type="button" className="plain" onClick={() => usePreferences.setState({ keys: {} })}>
          Restore the defaults
        </button>
        <button className="primary" data-first>
          Done
        </button>
      </footer>
    </Dialog>
  );
}
