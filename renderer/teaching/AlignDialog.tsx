import type { ReactNode } from 'react';
import { timelineOf } from '#app/annotation/contents.ts';
import type { Track } from '#app/annotation/track.ts';
import { phoneTrackFor } from '#app/teaching/card.ts';
import { Dialog, showDialog } from '../controls/Dialog.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { PronunciationsField } from './PronunciationsField.tsx';
import { useTeaching } from './teaching-state.ts';
import { counted, proposeIn } from './teaching.ts';
import './teaching.css';

export function askToAlign({ id, name, recordingId }: Track): void {
  const { card } = useTeaching.getState();
  if (card?.subject !== 'words') return notify('Aligning needs a model of words. Teach or open one first.');
  const transcript = timelineOf(useWorkspace.getState().contents, id)
    .segments.filter(({ label }) => label.trim() !== '')
    .map(({ begin, end, label }) => ({ begin, end, label }));
  if (transcript.length === 0) return notify(`“${name}” has no text. Label a segment with what is said in it.`);
  const track = `${name} words`;
  const align = (): void => {
    const { pronunciations } = usePreferences.getState();
    void proposeIn([recordingId], { ...card, track }, { transcript, pronunciations });
  };
  showDialog((close): ReactNode => (
    <Dialog title={`Align the text of “${name}”`} className="teaching" onClose={close} onSubmit={align}>
      <p className="muted">
        The words of {counted(transcript.length, 'segment')} are timed by the sound, and proposed on “{track}”, with
        their phones on “{phoneTrackFor(track)}”. What you have checked never changes.
      </p>
      <PronunciationsField />
      <footer>
        <button type="button" className="plain" onClick={close}>
          Cancel
        </button>
        <button className="primary" data-first>
          Align
        </button>
      </footer>
    </Dialog>
  ));
}
