import { getSystemErrorMessage } from 'node:util';
import { Failure, messageOf } from '#app/failure.ts';

/** "out.csv cannot be written: no space left on device." */
export function fileFailure(path: string, verb: 'read' | 'written', error: unknown): Failure {
  const { errno } = error as NodeJS.ErrnoException;
  return new Failure(`${path} cannot be ${verb}: ${errno ? getSystemErrorMessage(errno) : messageOf(error)}.`);
}
