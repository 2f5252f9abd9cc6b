import { useState, type ReactNode } from 'react';
import { messageOf } from '#app/failure.ts';
import { lipsLacking } from '#app/teaching/card.ts';
import type { Learnt } from '#app/teaching/requests.ts';
import type { Wishes } from '#app/teaching/subject.ts';
import { Choices, Dialog, showDialog } from '../controls/Dialog.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { showTalkingHead } from '../talking-head/HeadDialog.tsx';
import { Score } from './Score.tsx';
import { counted, labellable, proposeIn, saveModel } from './teaching.ts';
import './teaching.css';

const SENSES = [
  { value: 'both', text: 'Sound and lips' },
  { value: 'audio', text: 'Sound' },
  { value: 'lips', text: 'Lips' },
];

export function showModel(learnt: Learnt): void {
  showDialog((close) => <ModelDialog {...learnt} close={close} />);
}

/** The different sets of recordings that might be meant. */
function scopesOf(all: readonly string[]): { value: string; text: string; ids: readonly string[] }[] {
  const open = all.filter((id) => id === useWorkspace.getState().recording?.id);
  const wanted = new Set(useLibrary.getState().picked);
  const picked = all.filter((id) => wanted.has(id));
  const isSome = picked.length > 1 && picked.length < all.length;
  return [
    ...(open.length > 0 ? [{ value: 'open', text: 'This recording', ids: open }] : []),
    ...(isSome ? [{ value: 'picked', text: `The ${picked.length} picked in the library`, ids: picked }] : []),
    ...(all.length > open.length ? [{ value: 'all', text: `All ${counted(all.length, 'recording')}`, ids: all }] : []),
  ];
}

function ModelDialog({ card, notes, close }: Learnt & { close: () => void }): ReactNode {
  const [scopes] = useState(() => scopesOf(labellable(card)));
  const speaks = card.report.kind === 'motion';
  const lack = lipsLacking(card);
  const [saving, setSaving] = useState<{ text: string; hasFailed?: true } | null>(null);
  const propose = (form: FormData): void =>
    void proposeIn((scopes.find(({ value }) => value === form.get('scope')) ?? scopes[0]).ids, card, {
      use: (form.get('use') ?? undefined) as Wishes['use'],
    });
  const save = (): void =>
    void saveModel().then(
      (path) => setSaving(path === null ? null : { text: `Saved as ${path}.` }),
      (error: unknown) => setSaving({ text: messageOf(error), hasFailed: true }),
    );
  return (
    <Dialog
      title={`The model of “${card.track}”`}
      className="teaching wide"
      onClose={close}
      onSubmit={speaks ? showTalkingHead : propose}
    >
      <Score card={card} />
      {notes.length > 0 && (
        <div className="notes flaw" role="group" aria-label="Left out" tabIndex={0}>
          {notes.join('\n')}
        </div>
      )}
      {lack && <p className="muted">{lack}</p>}
      {card.subject === 'words' && !lack && <Choices legend="Read from" name="use" options={SENSES} />}
      {!speaks && scopes.length > 1 && <Choices legend="Propose labels in" name="scope" options={scopes} />}
      <p className="muted">
        {speaks
          ? 'The model holds pictures of the speaker, and can make them seem to say anything. Share it only with their consent.'
          : scopes.length === 0
            ? `No recording here has ${card.needs} to label.`
            : card.report.kind === 'affect'
              ? 'Its curves are shown beside yours, which it never changes.'
              : 'Proposals arrive unchecked, and are asked in the Review panel. What you have checked never changes.'}
      </p>
      {saving && (
        <p role="alert" className={saving.hasFailed ? 'flaw' : 'muted'}>
          {saving.text}
        </p>
      )}
      <footer>
        <button type="button" className="plain" onClick={save}>
          Save the model…
        </button>
        <span className="spring" />
        <button type="button" className="plain" onClick={close}>
          Close
        </button>
        <button className="primary" disabled={scopes.length === 0} data-first>
          {speaks ? 'Show it beside the recording' : 'Propose'}
        </button>
      </footer>
    </Dialog>
  );
}
