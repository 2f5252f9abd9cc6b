import { forkWorker } from '../jobs/fork-worker.ts';
import { Pupil } from '../teaching/pupil.ts';
import { onInterrupt } from './interrupt.ts';
import type { ProgressBar } from './progress-bar.ts';

/** One that shows its progress on the terminal, and stops at Ctrl+C. */
export function startPupil(workerPath: string, bar: ProgressBar): Pupil {
  const pupil = new Pupil(forkWorker, workerPath, {
    progress: ({ name, share }) => bar.show(share, null, name),
    say(sentence) {
      bar.clear();
      console.error(sentence);
    },
  });
  onInterrupt(() => pupil.stop());
  return pupil;
}
