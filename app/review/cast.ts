import { trackOf, type Contents } from '../annotation/contents.ts';
import { isMachineLabel } from '../annotation/label-edits.ts';
import { labelsByOwner, PART_ROLES } from '../annotation/owners.ts';
import type { Person } from '../annotation/person.ts';
import type { Label, LabelName, Role } from '../annotation/track.ts';

export type PartRole = (typeof PART_ROLES)[number];

/** The labels of the main tracks that stand for one person, or for one thing that is not a person. */
export interface Character extends Readonly<Record<PartRole, readonly Label[]>> {
  /** The same for as long as it keeps its person or, without one, its text. */
  readonly key: string;
  readonly name: string;
  /** Whether someone chose the name. */
  readonly isNamed: boolean;
  readonly person: Person | undefined;
  readonly notPerson: boolean;
  /** Voices first, then faces, costumes and people. Never empty. */
  readonly labels: readonly Label[];
}

const casts = new WeakMap<Contents['labels'], { of: Contents; cast: readonly Character[] }>();

export function castOf(contents: Contents): readonly Character[] {
  const known = casts.get(contents.labels);
  if (known?.of.tracks === contents.tracks && known.of.people === contents.people && known.of.links === contents.links)
    return known.cast;
  const cast = [...labelsByOwner(contents)].map(([key, own]): Character => {
    const [voices, faces, costumes, people] = PART_ROLES.map((role) =>
      own.filter((label) => roleOf(contents, label) === role),
    );
    const person = contents.people.find(({ id }) => id === key);
    const chosen = [...voices, ...faces, ...people].find(({ text }) => !isMachineLabel(text));
    const name = chosen?.text ?? person?.name ?? own[0].text;
    const notPerson = own.some((label) => label.notPerson);
    return {
      key: JSON.stringify(key),
      name,
      isNamed: chosen !== undefined,
      person,
      notPerson,
      labels: own,
      voices,
      faces,
      costumes,
      people,
    };
  });
  casts.set(contents.labels, { of: contents, cast });
  return cast;
}

export function characterOf(contents: Contents, { id }: Pick<Label, 'id'>): Character | undefined {
  return castOf(contents).find(({ labels }) => labels.some((label) => label.id === id));
}

export function roleOf(contents: Contents, label: Label): Role {
  return trackOf(contents, label.trackId)!.role;
}

export function labelNameOf(contents: Contents, label: Label): LabelName {
  return { role: roleOf(contents, label), text: label.text };
}

export function rulesOut({ apart = [] }: Label, other: LabelName): boolean {
  return apart.some(({ role, text }) => role === other.role && text === other.text);
}

/** Whether a person has said that these two are not the same. */
export function areApart(contents: Contents, one: Label, other: Label): boolean {
  return rulesOut(one, labelNameOf(contents, other)) || rulesOut(other, labelNameOf(contents, one));
}
