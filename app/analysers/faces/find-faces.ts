import type { Span } from '../../annotation/time.ts';
import type { Role } from '../../annotation/track.ts';
import type { Finding, FoundTrack, KeepThumbnail } from '../findings.ts';
import type { Frame, Model, Picture, Progress } from '../inputs.ts';
import { withBacklog } from './backlog.ts';
import { startDetector } from './detection/start-detector.ts';
import { Acquaintances } from './identity/acquaintances.ts';
import { BY_APPEARANCE } from './identity/appearance.ts';
import { costumeFindings, faceFindings, findAppearances } from './identity/labels.ts';
import { portray, type Studio } from './identity/portraits.ts';
import { startEmbedder } from './identity/recogniser.ts';
import { Cuts } from './shots/cuts.ts';
import { glanceAt } from './shots/glance.ts';
import { tracksByShot, type FaceTrack } from './tracking/face-tracks.ts';
import type { Sighting, Trail } from './tracking/open-trail.ts';
import { Tracker } from './tracking/tracker.ts';

export interface FaceOptions {
  /** Without one, only shots are found. */
  readonly detector: Model | null;
  /** Without one, people are told apart by costume and appearance. */
  readonly embedder: Model | null;
  readonly keepThumbnail: KeepThumbnail;
  /** Shown every frame, with the faces in it where they were last found. Lips are watched through this. */
  readonly onFrame?: (frame: Frame, faces: readonly Sighting[]) => void;
}

/** Gives `shots`, `faces` and `costumes`, in one pass over the frames. */
export async function findFaces(picture: Picture, options: FaceOptions, progress: Progress): Promise<FoundTrack[]> {
  const { detector, embedder, keepThumbnail } = options;
  if (!detector) return [shotTrack((await watch(picture, null, progress)).shots)];
  const recogniser = embedder ? await startEmbedder(embedder) : BY_APPEARANCE;
  const thumbnails = withBacklog(keepThumbnail);
  const studio = {
    picture,
    detector: await startDetector(detector),
    sureScore: detector.settings.sureScore,
    recogniser,
    acquaintances: new Acquaintances(recogniser.samePerson),
    keepThumbnail: thumbnails.keep,
  };

  const { shots, pieces } = await watch(picture, studio, progress, options.onFrame);
  const tracks = tracksByShot(pieces, shots, recogniser);
  const appearances = findAppearances(tracks, recogniser);
  await thumbnails.finish();

  const models = embedder ? [detector, embedder] : [detector];
  const engine = embedder ? 'face embeddings' : 'costume and face appearance';
  return [
    shotTrack(shots),
    found('faces', engine, models, faceFindings(appearances, recogniser)),
    found('costumes', 'colour and texture', models, costumeFindings(appearances, picture)),
  ];
}

/** The pass itself. Nothing that grows with it holds pixels. */
async function watch(
  picture: Picture,
  studio: Studio | null,
  progress: Progress,
  onFrame?: FaceOptions['onFrame'],
): Promise<{ shots: Span[]; pieces: FaceTrack[] }> {
  const cuts = new Cuts();
  const tracker = studio && new Tracker(studio.detector, picture);
  const pieces: FaceTrack[] = [];
  const keep = async (trails: readonly Trail[]): Promise<void> => {
    for (const trail of trails) pieces.push(await portray(trail, studio!));
  };
  for await (const frame of picture.frames()) {
    const glance = glanceAt(frame);
    const jolt = cuts.see(frame, glance);
    if (tracker && jolt !== null) await keep(tracker.breakAt(jolt));
    if (tracker) await keep(await tracker.see(frame, glance));
    if (tracker) onFrame?.(frame, tracker.inSight);
    if (frame.end < picture.duration) progress(frame.end / picture.duration);
  }
  const shots = cuts.finish();
  if (tracker && shots.length > 0) await keep(tracker.breakAt(shots.at(-1)!.end));
  progress(1);
  return { shots, pieces };
}

function shotTrack(shots: readonly Span[]): FoundTrack {
  const segments = shots.map((shot, index) => ({ ...shot, label: `shot-${index + 1}`, confidence: null }));
  return found('shots', 'motion-compensated difference', [], segments);
}

function found(role: Role, engine: string, models: readonly Model[], segments: readonly Finding[]): FoundTrack {
  const settings = Object.assign({}, ...models.map((model) => model.settings));
  const origin = { by: 'analyser', analyser: 'faces', engine, models: models.map(({ id }) => id), settings } as const;
  return { name: role, role, origin, segments };
}
