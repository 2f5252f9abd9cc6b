import { namePerson } from '#app/annotation/label-edits.ts';
import type { Label } from '#app/annotation/track.ts';
import { castOf, characterOf, type Character } from '#app/review/cast.ts';
import { giveTo, separate, setNotPerson, unite } from '#app/review/people-edits.ts';
import type { Sections } from '../actions/action.ts';
import { request } from '../bridge.ts';
import { pick } from '../controls/Picker.tsx';
import { edit, refuseIfUnsaved } from '../editing/saving.ts';
import { activateLane, useWorkspace } from '../editing/workspace.ts';
import { useReview } from '../review/review-state.ts';

/** Renames a label's person in every recording. A name that someone here already has merges the two. */
export async function giveName(label: Label, name: string): Promise<void> {
  const { contents } = useWorkspace.getState();
  const character = characterOf(contents, label);
  const namesake = castOf(contents).find(
    (each) => each !== character && (each.name === name || each.labels.some(({ text }) => text === name)),
  );
  if (character && namesake) return merge(character, namesake);
  const personId = character?.labels.find((each) => each.personId !== null)?.personId ?? null;
  if (personId === null) return void edit(`Name “${name}”`, (now) => namePerson(now, label, name));
  refuseIfUnsaved();
  await request('namePerson', personId, name);
}

export function merge(source: Character, target: Character): void {
  edit(`Merge “${source.name}” into “${target.name}”`, (contents) => unite(contents, source, target));
}

export function give(label: Label, target: Character): void {
  edit(`Give “${label.text}” to “${target.name}”`, (contents) => giveTo(contents, label, target));
}

export function takeApart(label: Label): void {
  edit(`Separate “${label.text}”`, (contents) => separate(contents, label));
}

export function openGallery(label: Label): void {
  activateLane(label.trackId, label.text);
  useReview.setState({ galleryOf: label.id });
}

async function pickOther(title: string, { key }: Character): Promise<Character | undefined> {
  const others = castOf(useWorkspace.getState().contents).filter((each) => each.key !== key);
  const options = others.map((each) => ({
    value: each.key,
    text: each.name,
    label: each.labels[0],
    detail: partsOf(each)
      .map(({ text }) => text)
      .filter((text) => text !== each.name)
      .join(', '),
  }));
  const chosen = await pick({ title, options });
  return others.find((each) => each.key === chosen);
}

export function partsOf({ voices, faces, costumes }: Character): Label[] {
  return [...voices, ...faces, ...costumes];
}

/** All that dragging can do to a voice, face or outfit, for the keyboard. */
export function labelMenu(label: Label, character: Character): Sections {
  const mark = (): unknown =>
    edit(label.notPerson ? 'Mark as a person' : 'Mark as not a person', (contents) =>
      setNotPerson(contents, label, !label.notPerson),
    );
  const giveAway = async (): Promise<void> => {
    const target = await pickOther(`Give ${label.text} to`, character);
    if (target) give(label, target);
  };
  return [
    [
      { id: 'gallery', name: 'Open its gallery', run: () => openGallery(label) },
      { id: 'give', name: 'Give to someone else…', run: giveAway },
      {
        id: 'separate',
        name: 'Separate from this person',
        applies: () => partsOf(character).length > 1,
        run: () => takeApart(label),
      },
      { id: 'notPerson', name: 'Not a person', isOn: () => label.notPerson === true, run: mark },
    ],
  ];
}

export async function askToMerge(character: Character): Promise<void> {
  const target = await pickOther(`Merge ${character.name} into`, character);
  if (target) merge(character, target);
}

export async function askForName(character: Character): Promise<void> {
  const name = (await pick({ title: 'Name', initial: character.name, free: true }))?.trim();
  if (name && name !== character.name) await giveName(character.labels[0], name);
}
