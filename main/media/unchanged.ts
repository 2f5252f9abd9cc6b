import type { Media } from '#app/annotation/recording.ts';
import { mediaFailure } from './container.ts';
import { fingerprintOf } from './fingerprint.ts';
import { probeMedia } from './probe.ts';

/** Writing a file's tags anew can move its stated length by a frame of sound, or this many microseconds. */
const SAME_LENGTH = 100_000;

/**
 * Throws a Failure if the file is gone, or another has taken its place, whose sound and picture would be taken for this
 * recording's. A file of the same kind and length is let through, since editing its tags changes its fingerprint.
 */
export async function checkUnchanged({ path, fingerprint, container, duration }: Media): Promise<void> {
  if ((await fingerprintOf(path).catch(() => null)) === fingerprint) return;
  const found = await probeMedia(path);
  if (found.container === container && Math.abs(found.duration - duration) <= SAME_LENGTH) return;
  throw mediaFailure(path, 'is no longer the file that was added: put that one back, or add this as a new recording');
}
