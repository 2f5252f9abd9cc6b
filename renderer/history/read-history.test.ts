import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readHistory } from './read-history.ts';

test('the patched history equals the whole one after any edits, undos and redos', async () => {
  const moves = fc.array(fc.tuple(fc.constantFrom('edit', 'undo', 'redo'), fc.nat(70)));
  await fc.assert(
    fc.asyncProperty(moves, async (planned) => {
      let [times, done, clock, known] = [[], 0, 0, []];
      const whole = () => times.map((time, index) => ({ step: index + 1, time, undone: index >= done }));
      const request = async (_, latest) => ({ value: latest ? whole().slice(-latest) : whole() });
      vi.stubGlobal('window', { castline: { request } });
      for (const [move, count] of planned) {
        if (move === 'edit') times = [...times.slice(0, done), ...Array.from({ length: count }, () => ++clock)];
        done = move === 'undo' ? Math.max(0, done - count) : Math.min(times.length, done + count);
        known = await readHistory(known);
        expect(known).toEqual(whole().reverse());
      }
    }),
  );
});
