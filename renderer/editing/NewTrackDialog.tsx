import { added } from '#app/annotation/edit.ts';
import { freeTrackName } from '#app/annotation/track-edits.ts';
import type { Track } from '#app/annotation/track.ts';
import { Choices, Dialog, DialogButtons, showDialog } from '../controls/Dialog.tsx';
import { edit } from './saving.ts';
import { planTrack } from './tracks.ts';
import { activateLane, useWorkspace } from './workspace.ts';

const KINDS: (Pick<Track, 'role' | 'layout'> & { value: string; text: string; detail: string })[] = [
  { value: 'voices', text: 'Voices', detail: 'who speaks when', role: 'voices', layout: 'lanes' },
  { value: 'faces', text: 'Faces', detail: 'who is seen, with boxes', role: 'faces', layout: 'lanes' },
  { value: 'transcript', text: 'Transcript', detail: 'free text', role: 'other', layout: 'packed' },
  { value: 'events', text: 'Events', detail: 'any other set of labels', role: 'other', layout: 'lanes' },
];

function add(form: FormData): void {
  const { value, role, layout } = KINDS.find((kind) => kind.value === form.get('kind'))!;
  const { contents } = useWorkspace.getState();
  const name = freeTrackName(contents, String(form.get('name')).trim() || value);
  const track = planTrack(contents, role, { name, layout });
  if (edit('Add track', () => [added('tracks', track)])) activateLane(track.id, '');
}

export function askForTrack(): void {
  showDialog((close) => (
    <Dialog title="New track" onClose={close} onSubmit={add}>
      <label className="field">
        <span>Name</span>
        <input type="text" name="name" dir="auto" placeholder="Leave empty to name it for its kind" />
      </label>
      <Choices legend="Kind" name="kind" options={KINDS} />
      <DialogButtons verb="Add track" onCancel={close} />
    </Dialog>
  ));
}
