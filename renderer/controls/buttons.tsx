import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, type Action } from '../actions/action.ts';
import { showKey } from '../actions/key-names.ts';

interface IconButtonProps {
  readonly icon: LucideIcon;
  readonly name: string;
  readonly on?: boolean;
  readonly disabled?: boolean;
  readonly onClick: (event: React.MouseEvent) => void;
}

export function IconButton({ icon: Icon, name, on, disabled, onClick }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="tool"
      title={name}
      aria-label={name}
      aria-pressed={on}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={15} />
    </button>
  );
}

interface ActionButtonProps {
  readonly action: Action;
  readonly icon?: LucideIcon;
  readonly text?: ReactNode;
  readonly look?: 'tool' | 'plain' | 'primary';
}

export function ActionButton({ action, icon: Icon, text, look = 'tool' }: ActionButtonProps): ReactNode {
  const { enabled, on, key } = useAction(action);
  return (
    <button
      type="button"
      className={look}
      title={key ? `${action.name} (${showKey(key)})` : action.name}
      aria-label={text ? undefined : action.name}
      aria-pressed={on}
      disabled={!enabled}
      onClick={() => void action.run()}
    >
      {Icon && <Icon size={15} />}
      {text}
    </button>
  );
}

/** An action's key as it now is, or its name if it has none. */
export function KeyOf({ action }: { action: Action }): ReactNode {
  const { key } = useAction(action);
  return <kbd>{key ? showKey(key) : action.name}</kbd>;
}
