import { useLayoutEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { create } from 'zustand';
import './dialog.css';

const useDialog = create<{ content: ReactNode; serial: number }>(() => ({ content: null, serial: 0 }));

/** Shows a dialog in place of any other. `render` is given the function that takes it away. */
export function showDialog(render: (close: () => void) => ReactNode): void {
  const serial = useDialog.getState().serial + 1;
  const close = (): void => useDialog.setState((now) => (now.serial === serial ? { content: null } : now));
  useDialog.setState({ content: render(close), serial });
}

export function DialogHost(): ReactNode {
  const { content, serial } = useDialog();
  return <div key={serial}>{content}</div>;
}

interface DialogProps {
  readonly title: string;
  readonly className?: string;
  readonly style?: CSSProperties;
  readonly children: ReactNode;
  /** While it is, a stray click outside does not close it. */
  readonly isBusy?: boolean;
  readonly onClose: () => void;
  /** On Enter or the main button. The dialog then closes, unless this gives false. */
  readonly onSubmit?: (form: FormData) => unknown;
}

export function Dialog({ title, className, style, children, isBusy, onClose, onSubmit }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  // Once something has been typed, a stray click outside must not throw it away.
  const [keepsText, setKeepsText] = useState(false);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first]')?.focus();
    dialog.querySelector<HTMLInputElement>('input[type=text]')?.select();
    // Closing, unlike removal, gives the focus back to where it was.
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={className}
      style={style}
      aria-label={title}
      closedby={keepsText || isBusy ? 'closerequest' : 'any'}
      onInput={() => setKeepsText(true)}
      onCancel={onClose}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (onSubmit?.(new FormData(event.currentTarget)) !== false) onClose();
        }}
      >
        <h2>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}

export function DialogButtons({ verb, onCancel }: { verb: string; onCancel: () => void }): ReactNode {
  return (
    <footer>
      <button type="button" className="plain" onClick={onCancel}>
        Cancel
      </button>
      <button className="primary">{verb}</button>
    </footer>
  );
}

interface ChoicesProps {
  readonly legend: string;
  readonly name: string;
  readonly options: readonly { readonly value: string; readonly text: string; readonly detail?: string }[];
  /** By default, the first. */
  readonly initial?: string;
  readonly onChange?: (value: string) => void;
}

export function Choices({ legend, name, options, initial = options[0].value, onChange }: ChoicesProps): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {options.map(({ value, text, detail }) => (
        <label key={value} className="choice">
          <input
            type="radio"
            name={name}
            value={value}
            defaultChecked={value === initial}
            onChange={() => onChange?.(value)}
          />
          <span>
            {text} {detail && <span className="muted">{detail}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
