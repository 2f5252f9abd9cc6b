import { trackOf, type Contents } from '../annotation/contents.ts';
import { Draft } from '../annotation/draft.ts';
import { added, changed, removed, type Change } from '../annotation/edit.ts';
import { newId, type Id } from '../annotation/id.ts';
import { freshColour, isMachineLabel, isNumbered, namePerson, reword } from '../annotation/label-edits.ts';
import type { Link } from '../annotation/person.ts';
import { refuseIfLocked } from '../annotation/track-edits.ts';
import type { Label, LabelName, Role } from '../annotation/track.ts';
import { characterOf, labelNameOf, roleOf, rulesOut, type Character } from './cast.ts';

/** The next label in a role's numbering that no track has: voice-9. */
export function freshLabel(contents: Contents, role: Role): string {
  const stem = `${role === 'people' ? 'person' : role.replace(/s$/, '')}-`;
  const numberOf = ({ text }: Label): number => (text.startsWith(stem) && Number(text.slice(stem.length))) || 0;
  return stem + (contents.labels.reduce((highest, label) => Math.max(highest, numberOf(label)), 0) + 1);
}

export function linkOf(contents: Contents, voice: Label, face: Label): Link | undefined {
  return contents.links.find((link) => link.voice === voice.text && link.face === face.text);
}

/** The character's person, who is made if there is none yet, and given to all its labels. */
export function personFor(draft: Draft, { labels, isNamed, name }: Character): Id {
  let personId = labels.find((label) => label.personId !== null)?.personId ?? null;
  if (personId === null) {
    const numbers = draft.contents.people.map((person) => Number(/^Person (\d+)$/.exec(person.name)?.[1] ?? 0));
    personId = newId();
    draft.make([added('people', { id: personId, name: isNamed ? name : `Person ${Math.max(0, ...numbers) + 1}` })]);
  }
  draft.make(labels.flatMap((label) => (label.personId === personId ? [] : changed('labels', label, { personId }))));
  return personId;
}

function rename(draft: Draft, label: Label, text: string): void {
  refuseIfLocked(trackOf(draft.contents, label.trackId)!);
  draft.make(reword(draft.contents, (each, { id }) => (id === label.trackId && each === label.text ? text : each)));
}

/** Makes a label a character of its own. Outfits go with a face, and a name stays behind. */
function detach(draft: Draft, label: Label): void {
  const { voices, faces, costumes } = characterOf(draft.contents, label)!;
  const role = roleOf(draft.contents, label);
  if (role !== 'costumes' && voices.length + faces.length === 1) return;
  const isOwn = (link: Link): boolean =>
    role !== 'costumes' && link[role === 'voices' ? 'voice' : 'face'] === label.text;
  const leaving = role === 'faces' && faces.length === 1 ? [label, ...costumes] : [label];
  const colour = freshColour(draft.contents);
  draft.make(draft.contents.links.filter(isOwn).map((link) => removed('links', link)));
  draft.make(leaving.map((each) => changed('labels', each, { personId: null, colour })));
  if (role !== 'costumes' && !isMachineLabel(label.text)) rename(draft, label, freshLabel(draft.contents, role));
  if (leaving.length > 1)
    personFor(draft, { ...characterOf(draft.contents, label)!, labels: leaving.map((each) => draft.label(each)) });
}

/** Takes back any ruling that one of these labels is not one of those. */
function reconcile(draft: Draft, these: readonly Label[], those: readonly Label[]): void {
  for (const label of these.map((each) => draft.label(each))) {
    const names = those.map((other) => labelNameOf(draft.contents, other));
    const apart = label.apart?.filter(
      (ruling) => !names.some(({ role, text }) => role === ruling.role && text === ruling.text),
    );
    if (apart?.length !== label.apart?.length)
      draft.make([changed('labels', label, { apart: apart?.length ? apart : undefined })]);
  }
}

/** Makes two characters one. Voices are merged, and faces. A voice and a face that meet are linked, as checked. */
export function unite(contents: Contents, source: Character, target: Character): Change[] {
  if (source.key === target.key) return [];
  const draft = new Draft(contents);
  const [anchor, personId] = [target.labels[0], personFor(draft, target)];
  reconcile(draft, source.labels, target.labels);
  reconcile(draft, target.labels, source.labels);
  for (const label of source.labels.map((each) => each.id)) {
    const own = draft.label({ id: label });
    const twin = roleOf(contents, own) !== 'costumes' && target.labels.find(({ trackId }) => trackId === own.trackId);
    if (twin) rename(draft, own, twin.text);
    else
      draft.make([
        changed('labels', own, { personId, colour: anchor.colour, notPerson: target.notPerson || undefined }),
      ]);
  }
  // An imported SPEAKER_01 outlives face-1, but not Ana.
  const names = [target, source].filter(({ isNamed }) => isNamed).map(({ name }) => name);
  const name = names.find((each) => !isNumbered(each)) ?? names.at(0);
  if (name !== undefined) draft.make(namePerson(draft.contents, draft.label(anchor), name));

  // The name may have merged the anchor into a namesake.
  const { voices = [], faces = [] } = characterOf(draft.contents, anchor) ?? {};
  const { recordingId } = trackOf(contents, anchor.trackId)!;
  for (const [voice, face] of voices.flatMap((each) => faces.map((other) => [each, other]))) {
    const link = { id: newId(), recordingId, voice: voice.text, face: face.text, confidence: 1, checked: true };
    if (!linkOf(draft.contents, voice, face)) draft.make([added('links', link)]);
  }
  return draft.changes;
}

/** Takes one voice, face or outfit from whoever has it, and gives it to a character. */
export function giveTo(contents: Contents, label: Label, target: Character): Change[] {
  if (characterOf(contents, label)?.key === target.key) return [];
  const draft = new Draft(contents);
  detach(draft, label);
  const [source, still] = [label, target.labels[0]].map((each) => characterOf(draft.contents, each)!);
  return draft.make(unite(draft.contents, source, still)).changes;
}

/** Records that a label is not another, or is not someone whom other recordings know. */
export function ruleOut(label: Label, other: LabelName): Change[] {
  return rulesOut(label, other) ? [] : [changed('labels', label, { apart: [...(label.apart ?? []), other] })];
}

/** Takes a voice, face or outfit away from the rest of its character, and remembers that they differ. */
export function separate(contents: Contents, label: Label): Change[] {
  const draft = new Draft(contents);
  const { voices, faces } = characterOf(contents, label)!;
  detach(draft, label);
  for (const other of [...voices, ...faces].filter(({ id }) => id !== label.id)) {
    draft.make(ruleOut(draft.label(label), labelNameOf(draft.contents, draft.label(other))));
  }
  return draft.changes;
}

/** A guess as sure as this outlives the confirming of another voice for its face: the two are more likely one, split. */
const SURE_GUESS = 0.9;

/** "This is their voice." A voice that the face had by a weak guess makes way. Any other stays beside the new one. */
export function confirmLink(contents: Contents, voice: Label, face: Label): Change[] {
  const draft = new Draft(contents);
  const link = linkOf(contents, voice, face);
  if (link) return link.checked ? [] : [changed('links', link, { checked: true })];
  detach(draft, voice);
  for (const rival of characterOf(draft.contents, face)!.voices) {
    const guess = linkOf(contents, rival, face);
    if (guess && !guess.checked && guess.confidence < SURE_GUESS) detach(draft, draft.label(rival));
  }
  const [source, target] = [voice, face].map((each) => characterOf(draft.contents, each)!);
  return draft.make(
    unite(draft.contents, source, {
      ...target,
      labels: target.labels.filter(({ trackId }) => trackId !== voice.trackId),
    }),
  ).changes;
}

/** "This is not their voice", or not their outfit. */
export function rejectLink(contents: Contents, voice: Label, seen: Label): Change[] {
  const draft = new Draft(contents);
  if (characterOf(contents, voice)?.key === characterOf(contents, seen)?.key) detach(draft, voice);
  return draft.make(ruleOut(draft.label(voice), labelNameOf(contents, seen))).changes;
}

/** Marks applause, music or a poster, which then belongs to nobody, or takes the mark away. */
export function setNotPerson(contents: Contents, label: Label, notPerson: boolean): Change[] {
  const draft = new Draft(contents);
  if (notPerson) detach(draft, label);
  const { labels } = characterOf(draft.contents, label)!;
  return draft.make(labels.map((each) => changed('labels', each, { notPerson: notPerson || undefined }))).changes;
}

/** "This is Ana from the other recording." `personId` is the person whom the project already has for her, if any. */
export function recogniseAs(contents: Contents, character: Character, name: string, personId: Id | null): Change[] {
  const draft = new Draft(contents);
  if (personId !== null) draft.make(character.labels.map((label) => changed('labels', label, { personId })));
  return draft.make(namePerson(draft.contents, draft.label(character.labels[0]), name)).changes;
}
