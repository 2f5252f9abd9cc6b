import fc from 'fast-check';
import { expect, test } from 'vitest';
import { naturalOrder, sorter } from './columns.ts';

const COLUMNS = ['text', 'size'].map((id) => ({
  id,
  header: id,
  width: '',
  cell: () => null,
  sortBy: (row) => row[id],
}));
const row = fc.record({ text: fc.constantFrom('ep2', 'ep10', 'b', ''), size: fc.nat(3) });
const splice = fc.tuple(fc.nat(60), fc.nat(2), fc.array(row, { maxLength: 2 }));

test('a list that is sorted again after each change is as if sorted afresh, ties as they came', () => {
  fc.assert(
    fc.property(
      fc.array(row, { maxLength: 60, size: 'max' }),
      fc.array(splice),
      fc.boolean(),
      (rows, splices, desc) => {
        const sort = sorter(COLUMNS, [
          { id: 'text', desc },
          { id: 'size', desc: false },
        ]);
        for (const [at, count, added] of splices) {
          rows = rows.toSpliced(at, count, ...added);
          const expected = rows.toSorted((a, b) => (desc ? -1 : 1) * naturalOrder(a.text, b.text) || a.size - b.size);
          const places = (list) => list.map((each) => rows.indexOf(each));
          expect(places(sort(rows))).toEqual(places(expected));
        }
      },
    ),
  );
});
