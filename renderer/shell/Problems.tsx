import { Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { retryUnsaved, setUnsaved, useSaving } from '../editing/saving.ts';
import { dismiss, useNotices } from './notices.ts';

/** What stays on screen until the user deals with it. It floats, so that nothing moves under their hand. */
export function Problems(): ReactNode {
  const [notices, unsaved] = [useNotices(), useSaving((saving) => saving.unsaved)];
  return (
    <div className="problems" data-panel={unsaved || notices.some(({ kind }) => kind === 'problem') ? '' : undefined}>
      {unsaved && (
        <div className="unsaved" role="alert">
          <TriangleAlert size={16} className="problem" />
          <p>
            <b>
              {unsaved.edits.length > 1 ? `${unsaved.edits.length} edits were` : `“${unsaved.edits[0].name}” was`} not
              saved.
            </b>{' '}
            {unsaved.reason}
          </p>
          <button className="primary" onClick={() => void retryUnsaved()}>
            Try again
          </button>
          <button className="plain" onClick={() => setUnsaved(null)}>
            Discard
          </button>
        </div>
      )}
      {notices.map(
        (notice) =>
          notice.kind === 'problem' && (
            <div key={notice.text} role="alert">
              <Info size={16} />
              <p>{notice.text}</p>
              <IconButton icon={X} name="Dismiss" onClick={() => dismiss(notice)} />
            </div>
          ),
      )}
    </div>
  );
}
