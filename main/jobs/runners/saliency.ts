import { basename } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { EQUAL_WEIGHTS } from '#app/analysers/saliency/curves.ts';
import { findSaliency } from '#app/analysers/saliency/find-saliency.ts';
import { lackOfText } from '#app/analysers/saliency/tracks.ts';
import { openPicture } from '../../media/picture.ts';
import { openSound } from '../../media/sound.ts';
import { checkUnchanged } from '../../media/unchanged.ts';
import { findTranscript } from '../../summary/find-transcript.ts';
import type { Reporter, Task } from '../task.ts';

export async function run(
  { media, options, usualSound = 0, transcript: given }: Omit<Task, 'analyser' | 'threads'>,
  { progress, warn }: Omit<Reporter, 'downloading'>,
): Promise<FoundTrack[]> {
  await checkUnchanged(media);
  const stream = (options.soundStream ?? usualSound + 1) - 1;
  const material = {
    duration: media.duration,
    sound: media.sounds.length > 0 ? openSound(media, { stream, warn }) : null,
    picture: media.picture && openPicture(media, { warn }),
    transcript: given === undefined ? await findTranscript(media, warn) : given,
  };
  const found = await findSaliency(
    material,
    { weights: options.weights ?? EQUAL_WEIGHTS, soundStream: stream + 1 },
    progress,
  );
  const lack = lackOfText(found, basename(media.path));
  if (lack) warn(lack);
  return found;
}
