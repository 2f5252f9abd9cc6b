import { constants } from 'node:os';

/** Lets a command put its work away when it is told to end, and then ends with the status that a shell expects. */
export function onInterrupt(stop: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      stop();
    });
  }
}
