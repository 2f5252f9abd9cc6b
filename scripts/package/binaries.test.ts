import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { platformOf } from './binaries.ts';

test("tells each of SQLite's builds by its bytes, and takes no script for one", () => {
  const folder = join(import.meta.dirname, '../../node_modules/better-sqlite3/prebuilds');
  const names = readdirSync(folder);
  expect(names.length).toBeGreaterThanOrEqual(6);
  expect(names.map((name) => platformOf(readFileSync(join(folder, name))))).toEqual(
    names.map((name) => name.replace(/musl|\.node/g, '')),
  );
  expect(platformOf(readFileSync(import.meta.filename))).toBeNull();
});
