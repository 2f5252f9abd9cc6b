import { useState, type ReactNode } from 'react';
import { labelOf, vocabularyOf } from '#app/annotation/contents.ts';
import { labelsOfPerson, reword } from '#app/annotation/label-edits.ts';
import { refuseIfLocked } from '#app/annotation/track-edits.ts';
import type { Track } from '#app/annotation/track.ts';
import { Choices, Dialog, DialogButtons, showDialog } from '../controls/Dialog.tsx';
import { edit } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { giveName } from '../people/casting.ts';
import { replaceInProject } from '../segments/replacing.ts';

export function askToRename(track: Track, text: string): void {
  showDialog((close) => <RenameDialog track={track} text={text} close={close} />);
}

function RenameDialog({ track, text, close }: { track: Track; text: string; close: () => void }): ReactNode {
  const contents = useWorkspace((state) => state.contents);
  const [typed, setTyped] = useState(text);
  const [name, label] = [typed.trim(), labelOf(contents, track.id, text)];
  const merges = name !== text && labelOf(contents, track.id, name) !== undefined;
  const isOutfit = (trackId: number): boolean =>
    contents.tracks.some(({ id, role }) => id === trackId && role === 'costumes');
  const linked =
    label && !isOutfit(track.id)
      ? labelsOfPerson(contents, label).filter((each) => each !== label && !isOutfit(each.trackId))
      : [];
  const scopes = [
    ...(linked.length > 0
      ? [
          {
            value: 'person',
            text: 'This person',
            detail: `also ${[...new Set(linked.map((each) => each.text))].join(', ')} in other tracks`,
          },
        ]
      : []),
    { value: 'track', text: `Only in “${track.name}”` },
    { value: 'project', text: 'Wherever the project has this label' },
  ];

  const rename = (form: FormData): void => {
    if (name === text) return;
    if (form.get('scope') === 'project')
      return void replaceInProject({ text, matchCase: true, wholeLabel: true }, name, 'rename');
    if (label && form.get('scope') === 'person') return void giveName(label, name);
    const done = edit(`${merges ? 'Merge' : 'Rename'} “${text}” ${merges ? 'into' : 'as'} “${name}”`, (now) => {
      refuseIfLocked(track);

      return reword(now, (each, { id }) => (id === track.id && each === text ? name : each));
    });
    if (done) useWorkspace.setState({ trackId: track.id, label: name });
  };

  return (
    <Dialog title={`Rename “${text}”`} onClose={close} onSubmit={rename}>
      <label className="field">
        <span>New name, or another label to merge it into</span>
        <input
          type="text"
          dir="auto"
          required
          pattern=".*\S.*"
          list="labels"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <datalist id="labels">
          {vocabularyOf(contents, track.id).map((each) => each !== label && <option key={each.id} value={each.text} />)}
        </datalist>
      </label>
      <Choices legend="Where" name="scope" options={scopes} />
      <DialogButtons verb={merges ? 'Merge' : 'Rename'} onCancel={close} />
    </Dialog>
  );
}
