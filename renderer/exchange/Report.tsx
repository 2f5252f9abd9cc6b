import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { notify } from '../shell/notices.ts';
import './exchange.css';

/** Says that something is done: in passing or, if there is more to know, until the user has read it. */
export function report(title: string, outcome: string, notes: readonly string[]): void {
  if (notes.length === 0) return notify(outcome, 'news');
  showDialog((close) => (
    <Dialog title={title} className="exchange" onClose={close}>
      <p>{outcome}</p>
      <ul>
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <footer>
        <button className="primary">Close</button>
      </footer>
    </Dialog>
  ));
}

export function showImported(summaries: readonly string[], notes: readonly string[]): void {
  if (summaries.length === 0) return;
  report('About this import', summaries.length === 1 ? summaries[0] : `Imported ${summaries.length} files.`, notes);
}
