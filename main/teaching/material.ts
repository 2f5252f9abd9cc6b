import { basename } from 'node:path';
import type { Media } from '#app/annotation/recording.ts';
import type { LessonFile } from '#app/teaching/lesson.ts';
import type { Material, Subject, Wishes } from '#app/teaching/subject.ts';
import { mediaFailure } from '../media/container.ts';
import type { Warn } from '../media/damage.ts';
import { openPicture } from '../media/picture.ts';
import { probeMedia } from '../media/probe.ts';
import { openSound } from '../media/sound.ts';
import { checkUnchanged } from '../media/unchanged.ts';
import { faceDetector } from './face-detector.ts';

export type Place = Pick<LessonFile, 'path' | 'media' | 'stream'> & { readonly wishes?: Wishes };

/** Fails for a file that lacks what the subject needs, or is no longer the one that its project knows. */
export async function openMaterial(
  { path, media: known, stream }: Place,
  needs: Subject['needs'],
  warn: Warn,
): Promise<Material & { readonly media: Media }> {
  if (known) await checkUnchanged(known);
  const media = known ?? (await probeMedia(path));
  if (needs === 'sound' ? media.sounds.length === 0 : !media.picture) throw mediaFailure(path, `has no ${needs}`);
  return {
    media,
    name: basename(path),
    duration: media.duration,
    sound: () => openSound(media, { stream, warn }),
    picture: () => openPicture(media, { warn }),
    hasPicture: Boolean(media.picture),
    faceDetector,
  };
}
