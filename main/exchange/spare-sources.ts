import { stat } from 'node:fs/promises';
import { Failure } from '#app/failure.ts';

/** Throws a Failure if `path` is one of the `sources`, under any name. */
export async function spareSources(path: string, sources: readonly string[]): Promise<void> {
  const identity = (file: string): Promise<string | null> =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => null,
    );
  const target = await identity(path);
  if (target !== null && (await Promise.all(sources.map(identity))).includes(target)) {
    throw new Failure(
      `${path} is one of the files that this is made from, and is never overwritten: choose another name.`,
    );
  }
}
