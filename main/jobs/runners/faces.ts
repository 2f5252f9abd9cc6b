import { findFaces } from '#app/analysers/faces/find-faces.ts';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { Mouths } from '#app/analysers/lips/mouths.ts';
import { Failure } from '#app/failure.ts';
import { openPicture } from '../../media/picture.ts';
import { keepThumbnail } from '../../media/thumbnails.ts';
import { checkUnchanged } from '../../media/unchanged.ts';
import { loadModel } from '../../models/load-model.ts';
import { MANIFEST } from '../../models/manifest.ts';
import type { Reporter, Task } from '../task.ts';

export async function run({ media, threads }: Task, { progress, downloading, warn }: Reporter): Promise<FoundTrack[]> {
  await checkUnchanged(media);
  const detector = await loadModel('face-detection', { threads, progress: downloading });
  const detectors = MANIFEST.filter(({ role }) => role === 'face-detection');
  const [best, used] = [detectors[0], detectors.find(({ id }) => id === detector.id)!];
  if (used !== best) warn(`Faces are found by ${used.title}, because ${best.title} could not be downloaded.`);

  const embedder = await loadModel('face-embedding', { threads, progress: downloading }).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    warn(`People are told apart by their costumes, in place of a face embedder. ${error.message}`);
    return null;
  });

  const picture = openPicture(media, { warn });
  const mouths = new Mouths(picture);
  const onFrame = media.sounds.length > 0 ? mouths.see.bind(mouths) : undefined;
  const tracks = await findFaces(
    picture,
    { detector, embedder, onFrame, keepThumbnail: (view, image) => keepThumbnail(media, view, image) },
    progress,
  );
  return tracks.map((track) => (track.role === 'faces' ? { ...track, signal: mouths.readings } : track));
}
