import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Failure } from '#app/failure.ts';
import { newDraft } from '../../exchange/draft.ts';
import { checkRows } from '../check-rows.ts';
import { Connection } from '../connection.ts';
import { mergeLinks } from './links.ts';
import { Merging } from './merging.ts';
import { mergeRecordings } from './recordings.ts';
import { mergeTracks } from './tracks.ts';

/**
 * Adds all that the sources hold to a project, which is made if need be, whole or not at all. The sources are only
 * read. Gives a sentence for each thing that had to change its name or give way.
 */
export function mergeProjects(sources: readonly string[], output: string): string[] {
  if (existsSync(output)) {
    const isOutput = (source: string): boolean => existsSync(source) && realpathSync(source) === realpathSync(output);
    return mergeInto(
      output,
      sources.filter((source) => !isOutput(source)),
    );
  }
  const draft = newDraft(dirname(resolve(output)));
  try {
    const notes = mergeInto(draft, sources);
    renameSync(draft, output);
    return notes;
  } catch (error) {
    throw error instanceof Failure ? new Failure(error.message.replace(draft, () => output)) : error;
  } finally {
    for (const suffix of ['', '-wal', '-shm']) rmSync(draft + suffix, { force: true });
  }
}

function mergeInto(path: string, sources: readonly string[]): string[] {
  return using(new Connection(path, true), (target) =>
    target.write((changed) =>
      sources.flatMap((each) =>
        using(new Connection(each, false), (source) =>
          source.read(() => mergeOne(new Merging(source, target), changed)),
        ),
      ),
    ),
  );
}

function mergeOne(merging: Merging, changed: Set<string>): string[] {
  for (const [from, to] of mergeRecordings(merging)) {
    checkRows(merging.source, from);
    mergeLinks(merging, from, to, mergeTracks(merging, from, to));
    changed.add(to);
  }
  return merging.notes;
}

function using<Result>(connection: Connection, work: (connection: Connection) => Result): Result {
  try {
    return work(connection);
  } finally {
    connection.close();
  }
}
