import type { ReactNode } from 'react';

/** Characters that stay in view, enough for an episode's number. */
const TAIL = 4;
/** Two halves of such a name would stand in the wrong order. */
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;
const graphemes = new Intl.Segmenter();

/** Shortened in the middle, since the names in an archive often differ only at the end. */
export function RecordingName({ name, path }: { name: string; path: string | undefined }): ReactNode {
  const cut = RIGHT_TO_LEFT.test(name) ? name.length : ([...graphemes.segment(name)].at(-TAIL)?.index ?? 0);
  return (
    <span title={path} aria-label={name} style={{ display: 'flex', minWidth: 0 }}>
      <span className="clipped" style={{ whiteSpace: 'pre' }}>
        {name.slice(0, cut)}
      </span>
      <span style={{ whiteSpace: 'pre' }}>{name.slice(cut)}</span>
    </span>
  );
}
