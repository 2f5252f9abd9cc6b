import { applyChanges, type Contents } from './contents.ts';
import type { Change } from './edit.ts';
import type { Label } from './track.ts';

/** Changes made one after another, each planned on the result of those before. */
export class Draft {
  readonly changes: Change[] = [];
  contents: Contents;

  constructor(contents: Contents) {
    this.contents = contents;
  }

  make(changes: readonly Change[]): this {
    for (const change of changes) this.changes.push(change);
    this.contents = applyChanges(this.contents, changes);
    return this;
  }

  /** The label as it now is. It must not have been merged away. */
  label({ id }: Pick<Label, 'id'>): Label {
    return this.contents.labels.find((label) => label.id === id)!;
  }
}
