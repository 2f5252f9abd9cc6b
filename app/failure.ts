/** A fault that is not a bug. Its message is one plain sentence for the user, naming the file and the cause. */
export class Failure extends Error {
  override name = 'Failure';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
