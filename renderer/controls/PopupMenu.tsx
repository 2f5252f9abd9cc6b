import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { applies, keyOf, type Sections } from '../actions/action.ts';
import { showKey } from '../actions/key-names.ts';
import { Dialog, showDialog } from './Dialog.tsx';

const [WIDTH, ITEM_HEIGHT] = [270, 26];

/** Opens at the pointer, or under the button if a key pressed it. */
export function showActionMenu(event: React.MouseEvent, sections: Sections): void {
  event.preventDefault();
  const button = event.currentTarget.getBoundingClientRect();
  const [x, y] = event.clientX > 0 ? [event.clientX, event.clientY] : [button.left, button.bottom];
  const height = sections.flat().length * ITEM_HEIGHT + sections.length * 10;
  const style = { width: WIDTH, left: Math.min(x, innerWidth - WIDTH - 4), top: Math.min(y, innerHeight - height - 4) };
  showDialog((close) => (
    <Dialog title="Menu" className="popup" style={style} onClose={close}>
      <Menu sections={sections} close={close} />
    </Dialog>
  ));
}

function moveFocus({ key, currentTarget }: React.KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const items = [...currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  if (step) items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
}

function Menu({ sections, close }: { sections: Sections; close: () => void }): ReactNode {
  return (
    <div role="menu" onKeyDown={moveFocus}>
      {sections.map((actions) => (
        <div key={actions[0].id} role="group">
          {actions.map((action) => {
            const [key, isOn] = [keyOf(action), action.isOn?.()];
            const run = (): void => {
              flushSync(close);
              void action.run();
            };
            return (
              <button
                key={action.id}
                type="button"
                role={isOn === undefined ? 'menuitem' : 'menuitemcheckbox'}
                aria-checked={isOn}
                disabled={!applies(action)}
                onClick={run}
              >
                <Check size={13} visibility={isOn ? 'visible' : 'hidden'} />
                <span className="clipped spring">{action.name}</span>
                {key && <span className="muted">{showKey(key)}</span>}
              </button>
            );
          })}
        </div>
      ))}
    </div>
  );
}
