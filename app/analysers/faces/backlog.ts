import type { KeepThumbnail } from '../findings.ts';

/** Thumbnails that may be on their way to the disk at once. */
const MOST_PENDING = 16;

/** Lets the pass go on while thumbnails are kept. `finish` waits for the rest. */
export function withBacklog(keepThumbnail: KeepThumbnail): { keep: KeepThumbnail; finish: () => Promise<void> } {
  const pending: Promise<void>[] = [];
  return {
    async keep(view, image) {
      const keeping = keepThumbnail(view, image);
      // A failure is thrown when its turn comes.
      keeping.catch(() => {});
      if (pending.push(keeping) > MOST_PENDING) await pending.shift();
    },
    finish: async () => void (await Promise.all(pending)),
  };
}
