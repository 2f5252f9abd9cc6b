import assert from 'node:assert/strict';
import { copyFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Database from 'better-sqlite3';
import type { Segment } from '#app/annotation/segment.ts';
import { openProject } from '#main/store/project.ts';

/** How many segments that no machine made bear each label. */
export type Work = Readonly<Record<string, number>>;

function tracksIn(path: string): { name: string; isMachines: boolean; segments: Segment[] }[] {
  const project = openProject(path);
  try {
    return project.recordings().flatMap(({ id }) => {
      const { tracks, segments } = project.annotations(id);
      return tracks.map((track) => ({
        name: `${id} ${track.name}`,
        isMachines: track.origin.by === 'analyser',
        segments: segments.filter(({ trackId }) => trackId === track.id),
      }));
    });
  } finally {
    project.close();
  }
}

/** Each as text that is the same for the same result. */
export function machineTracks(path: string): string[] {
  return tracksIn(path).flatMap(({ name, isMachines, segments }) =>
    isMachines ? `${name}: ${segments.map(({ begin, end, label }) => `${begin}-${end} ${label}`).sort()}` : [],
  );
}

/**
 * Opens and closes a project as a user would after a fault. Then checks a copy of that one file, and gives the work
 * that it holds.
 */
export function inspect(path: string, wholeTracks: ReadonlySet<string>): Work {
  openProject(path, { create: true }).close();
  assert.deepEqual(readdirSync(dirname(path)), [basename(path)], 'Stray files lie beside the project.');
  const copy = join(dirname(path), '../copy.castline');
  copyFileSync(path, copy);
  checkIntegrity(copy);
  for (const track of machineTracks(copy)) assert.ok(wholeTracks.has(track), `This track is not whole: ${track}`);

  const work: Record<string, number> = {};
  for (const { name, isMachines, segments } of tracksIn(copy)) {
    if (isMachines) continue;
    assert.ok(segments.length > 0, `The track ${name} came without its segments.`);
    for (const { label } of segments) work[label] = (work[label] ?? 0) + 1;
  }
  return work;
}

function checkIntegrity(path: string): void {
  const database = new Database(path, { readonly: true });
  try {
    assert.equal(database.pragma('integrity_check', { simple: true }), 'ok');
    assert.deepEqual(database.pragma('foreign_key_check'), []);
    const miscounted =
      'SELECT * FROM tallies WHERE segments != (SELECT count(*) FROM segments WHERE trackId = tallies.trackId)';
    assert.deepEqual(database.prepare(miscounted).all(), []);
  } finally {
    database.close();
  }
}

/** The work must be as it was acknowledged. What was under way may be there too, but only all of it. */
export function assertEither(found: Work, acknowledged: Work, underWay: Work): void {
  if (!isDeepStrictEqual(found, underWay)) assert.deepEqual(found, acknowledged);
}
