import { type Id, newId } from '#app/annotation/id.ts';
import type { Person } from '#app/annotation/person.ts';
import { claimForGood, isClaimed, subjects } from '../claims.ts';
import type { Connection } from '../connection.ts';
import { insertRow, selectRows, updateRow } from '../rows.ts';

/** Whether somebody chose the name. Analysis only numbers people, and each recording's from 1. */
export function isNamed(person: Person | undefined): boolean {
  return person !== undefined && !/^Person \d+$/.test(person.name);
}

export function personIn(connection: Connection, id: Id | null): Person | undefined {
  return selectRows(connection, 'people', 'WHERE id = ?', id)[0];
}

/** One project on its way into another. */
export class Merging {
  readonly source: Connection;
  readonly target: Connection;
  readonly notes: string[] = [];
  readonly #people = new Map<Id, Id>();

  constructor(source: Connection, target: Connection) {
    this.source = source;
    this.target = target;
  }

  /** What analysis had to leave alone in the source, it must leave alone in the target. */
  carryClaim(from: string, to: string): void {
    if (isClaimed(this.source, from)) claimForGood(this.target, to);
  }

  /** The target's id for a person of the source, who is added if need be. */
  person(id: Id | null): Id | null {
    if (id === null) return null;
    if (!this.#people.has(id)) {
      this.#people.set(id, this.#place(personIn(this.source, id)!));
      this.carryClaim(subjects.person(id), subjects.person(this.#people.get(id)!));
    }
    return this.#people.get(id)!;
  }

  #place(person: Person): Id {
    const { target } = this;
    const isLasting = ({ id }: Person): boolean => !isClaimed(target, subjects.personExists(id));
    const same = personIn(target, person.id);
    if (same && isLasting(same) && (same.name === person.name || !isNamed(person))) return same.id;
    if (same && !isNamed(same) && !isClaimed(target, subjects.person(same.id))) {
      updateRow(target, 'people', person);
      return same.id;
    }
    const namesake = isNamed(person) && selectRows(target, 'people', 'WHERE name = ?', person.name).find(isLasting);
    if (namesake) return namesake.id;
    const id = same || !isLasting(person) ? newId() : person.id;
    insertRow(target, 'people', { ...person, id });
    return id;
  }
}
