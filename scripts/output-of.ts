import { execFileSync } from 'node:child_process';

/** Runs a program to its end and gives what it printed. Throws, with its complaint, if it fails. */
export function outputOf(program: string, args: readonly string[], folder?: string): string {
  return execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}
