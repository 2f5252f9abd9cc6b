import { shuffled, type Random } from './random.ts';

/** Indexes into the items. */
export interface Fold {
  readonly train: readonly number[];
  readonly test: readonly number[];
}

interface Item {
  readonly group: string;
  readonly label?: string | null;
}

/** Tests each item once, keeps each group whole and spreads each label evenly. Few groups give fewer folds. */
export function makeFolds(items: readonly Item[], count: number, random: Random): Fold[] {
  const groups = shuffled(Map.groupBy(items.keys(), (index) => items[index].group).values(), random);
  const folds = groups.slice(0, count).map(() => ({ test: new Set<number>(), held: new Map<Item['label'], number>() }));
  const totals = Map.groupBy(items, ({ label }) => label);
  // The large groups go first, so that the small ones can even out what they leave.
  for (const group of groups.sort((first, second) => second.length - first.length)) {
    const labels = group.map((index) => items[index].label);
    const [{ test, held }] = folds
      .map((fold) => ({
        ...fold,
        crowding: labels.reduce((sum, label) => sum + (fold.held.get(label) ?? 0) / totals.get(label)!.length ** 2, 0),
      }))
      .sort((first, second) => first.crowding - second.crowding || first.test.size - second.test.size);
    for (const index of group) test.add(index);
    for (const label of labels) held.set(label, (held.get(label) ?? 0) + 1);
  }
  const all = [...items.keys()];
  return folds.map(({ test }) => ({
    train: all.filter((index) => !test.has(index)),
    test: all.filter((index) => test.has(index)),
  }));
}
