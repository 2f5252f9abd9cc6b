import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Label } from '#app/annotation/track.ts';
import { showKey } from '../actions/key-names.ts';
import { Dialog, showDialog } from './Dialog.tsx';
import { Swatch } from './Swatch.tsx';

export interface Option {
  readonly value: string;
  readonly text: string;
  readonly detail?: string;
  readonly key?: string | null;
  readonly label?: Label;
}

interface Question {
  readonly title: string;
  readonly initial?: string;
  readonly options?: readonly Option[];
  /** Whether any text will do. Enter then takes what was typed, and Tab its first completion. */
  readonly free?: boolean;
  readonly hint?: string;
  readonly flawIn?: (text: string) => string | null;
}

const MOST_LISTED = 200;

/** Asks for a line of text or one of a list. Null if the user gives up. */
export function pick(question: Question): Promise<string | null> {
  return new Promise((resolve) => {
    const render = (close: () => void): ReactNode => (
      <Picker
        {...question}
        onClose={(answer) => {
          close();
          resolve(answer);
        }}
      />
    );
    // A quick typist's next letter must land in the field, not on a shortcut.
    flushSync(() => showDialog(render));
  });
}

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** The options that hold every word typed: the exact one first, then those that start with it. */
function matching(options: readonly Option[], typed: string): Option[] {
  const whole = folded(typed.trim());
  const rank = ({ text }: Option): number =>
    text === typed ? 0 : folded(text) === whole ? 1 : folded(text).startsWith(whole) ? 2 : 3;
  return options
    .filter(({ text, detail }) => whole.split(/\s+/).every((word) => folded(`${text} ${detail ?? ''}`).includes(word)))
    .sort((one, other) => rank(one) - rank(other));
}

export function Picker(props: Question & { readonly onClose: (answer: string | null) => void }): ReactNode {
  const { title, initial = '', options = [], free = false, hint, flawIn, onClose } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const [chosen, setChosen] = useState(
    free
      ? -1
      : Math.max(
          0,
          options.findIndex(({ value }) => value === initial),
        ),
  );
  const [flaw, setFlaw] = useState<string | null>(null);
  const listed = (typed === null ? options : matching(options, typed)).slice(0, MOST_LISTED);

  const submit = (): false => {
    const answer = listed[chosen]?.value ?? (free ? (typed ?? initial) : null);
    const found = answer === null ? 'Nothing in the list matches that.' : (flawIn?.(answer) ?? null);
    setFlaw(found);
    if (!found) onClose(answer);
    return false;
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown') setChosen(Math.min(listed.length - 1, chosen + 1));
    else if (event.key === 'ArrowUp') setChosen(Math.max(free ? -1 : 0, chosen - 1));
    else if (event.key === 'Tab' && typed && listed.length > 0) onClose(listed[Math.max(0, chosen)].value);
    else return;
    event.preventDefault();
  };

  const help =
    flaw ?? hint ?? (free && options.length > 0 ? 'Enter takes what you typed. Tab takes the first match.' : null);
  return (
    <Dialog title={title} className="picker" onClose={() => onClose(null)} onSubmit={submit}>
      <input
        type="text"
        dir="auto"
        spellCheck={false}
        aria-label={title}
        {...(listed.length > 0 && { role: 'combobox', 'aria-expanded': true, 'aria-controls': 'options' })}
        aria-activedescendant={listed[chosen] && `option-${chosen}`}
        value={typed ?? initial}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setTyped(target.value);
          setChosen(free ? -1 : 0);
          setFlaw(null);
        }}
      />
      {listed.length > 0 && (
        <ul id="options" role="listbox" aria-label="Matches">
          {listed.map(({ value, text, detail, key, label }, index) => (
            <li
              key={value}
              id={`option-${index}`}
              role="option"
              aria-selected={index === chosen}
              ref={index === chosen ? (item) => void item?.scrollIntoView({ block: 'nearest' }) : undefined}
              onClick={() => onClose(value)}
            >
              {label && <Swatch label={label} />}
              <span className="clipped">{text}</span>
              <span className="muted spring">{detail}</span>
              {key && <kbd>{showKey(key)}</kbd>}
            </li>
          ))}
        </ul>
      )}
      {help && (
        <p className={flaw ? 'flaw' : 'muted'} role={flaw ? 'alert' : undefined}>
          {help}
        </p>
      )}
    </Dialog>
  );
}
