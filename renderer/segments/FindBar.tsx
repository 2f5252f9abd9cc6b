import { CaseSensitive, CircleDashed, Replace, WholeWord } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { leaveField } from '../controls/leave-field.ts';
import { replaceAll } from './replacing.ts';
import { useFilter, type Filter } from './search-state.ts';

export function FindBar(): ReactNode {
  const filter = useFilter();
  const { text, scope, matchCase, wholeLabel, onlyUnchecked, replacement } = filter;
  const set = useFilter.setState;
  return (
    <>
      <div className="panel-bar">
        <input
          id="find"
          className="spring"
          type="text"
          dir="auto"
          aria-label="Find"
          placeholder="Find a label or note"
          value={text}
          onKeyDown={leaveField}
          onChange={({ target }) => set({ text: target.value })}
        />
        <select
          aria-label="Where to look"
          value={scope}
          onChange={({ target }) => set({ scope: target.value as Filter['scope'] })}
        >
          <option value="track">This track</option>
          <option value="recording">All tracks</option>
          <option value="project">Project</option>
        </select>
        <IconButton
          icon={CaseSensitive}
          name="Match case"
          on={matchCase}
          onClick={() => set({ matchCase: !matchCase })}
        />
        <IconButton
          icon={WholeWord}
          name="Match the whole label"
          on={wholeLabel}
          onClick={() => set({ wholeLabel: !wholeLabel })}
        />
        <IconButton
          icon={CircleDashed}
          name="Only unchecked"
          on={onlyUnchecked}
          onClick={() => set({ onlyUnchecked: !onlyUnchecked, replacement: null })}
        />
        <IconButton
          icon={Replace}
          name="Replace"
          on={replacement !== null}
          onClick={() => set({ replacement: replacement === null ? '' : null, onlyUnchecked: false })}
        />
      </div>
      {replacement !== null && (
        <form
          className="panel-bar"
          onSubmit={(event) => {
            event.preventDefault();
            replaceAll(filter);
          }}
        >
          <input
            className="spring"
            type="text"
            dir="auto"
            aria-label="Replace with"
            placeholder="Replace in labels with"
            value={replacement}
            onKeyDown={leaveField}
            onChange={({ target }) => set({ replacement: target.value })}
          />
          <button className="plain" disabled={text === ''}>
            Replace all
          </button>
        </form>
      )}
    </>
  );
}
