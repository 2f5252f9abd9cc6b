import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nameKey, showKey } from './key-names.ts';
import { ACTIONS, MENUS } from './menus.ts';

test.each([
  [{ key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true }, 'Ctrl+Shift+Z'],
  [{ key: 'z', code: 'KeyY', metaKey: true }, 'Ctrl+Z'],
  [{ key: '?', code: 'Slash', shiftKey: true }, '?'],
  [{ key: 'C', code: 'KeyC' }, 'C'],
  [{ key: 'ш', code: 'KeyI' }, 'I'],
  [{ key: 'é', code: 'Digit2' }, '2'],
  [{ key: '2', code: 'Digit2', shiftKey: true }, '2'],
  [{ key: '=', code: 'Digit0', shiftKey: true }, '='],
  [{ key: ' ', code: 'Space', shiftKey: true }, 'Shift+Space'],
  [{ key: 'Shift', code: 'ShiftLeft', shiftKey: true }, null],
])('%o is named %s', (stroke, name) => expect(nameKey(stroke)).toBe(name));

test('no two actions share an id, and only those that apply at different times share a key', () => {
  expect(new Set(ACTIONS.map(({ id }) => id)).size).toBe(ACTIONS.length);
  const byKey = Map.groupBy(
    ACTIONS.filter(({ key }) => key),
    ({ key }) => key,
  );
  expect([...byKey].filter(([, actions]) => actions.length > 1).map(([key]) => key)).toEqual([
    'N',
    'Left',
    'Right',
    'Up',
    'Down',
    '0',
    'Delete',
  ]);
});

test('the manual lists the keys as they are (vitest run --update rewrites it)', async () => {
  const path = new URL('../../docs/keys.md', import.meta.url).pathname;
  const tables = Object.entries(MENUS).map(([title, sections]) => {
    const rows = sections.flat().flatMap(({ name, key }) => (key ? `| ${name} | \`${showKey(key, false)}\` |` : []));
    return `\n## ${title}\n\n| Action | Key |\n| --- | --- |\n${rows.join('\n')}\n`;
  });
  await expect(readFileSync(path, 'utf8').split('\n## ')[0] + tables.join('')).toMatchFileSnapshot(path);
});
