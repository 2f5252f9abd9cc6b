import type { BoxKey } from '../../../annotation/box.ts';
import { fromSeconds, lengthOf, type Micros } from '../../../annotation/time.ts';
import { warp, type Point } from '../../../signal/warp.ts';
import type { KeepThumbnail } from '../../findings.ts';
import type { RgbImage } from '../../inputs.ts';
import { around, centreOf, nearness, toBox, within, type Area, type Size } from '../areas.ts';
import { CLOSE_UP_SIDE, distinct, type Detection, type Detector } from '../detection/detector.ts';
import { blend, type FaceTrack, type Portrait } from '../tracking/face-tracks.ts';
import { simplify } from '../tracking/simplify.ts';
import type { Trail } from '../tracking/open-trail.ts';
import { CLOSE_UP_FACES, type View } from '../tracking/views.ts';
import type { Acquaintances } from './acquaintances.ts';
import { costumeBelow } from './bust.ts';
import { describeCostume } from './costume.ts';
import { align, type Recogniser } from './recogniser.ts';

/** Views are described, best first, until their qualities add up to this. One clear view does for a brief trail. */
const AMPLE_QUALITY = { brief: 0.9, long: 1.4 };
const BRIEF_TRAIL = fromSeconds(5);
/** In pixels, and in face heights. */
const THUMBNAIL_SIDE = 96;
const THUMBNAIL_FACES = 1.5;
const CLOSE_UP_FACE = CLOSE_UP_SIDE / CLOSE_UP_FACES;
const MIDDLE_OF_CLOSE_UP = around({ x: CLOSE_UP_SIDE / 2, y: CLOSE_UP_SIDE / 2 }, CLOSE_UP_FACE, CLOSE_UP_FACE);

export interface Studio {
  readonly picture: Size;
  readonly detector: Detector;
  /** The score that a true face reaches in close-up. */
  readonly sureScore: number;
  readonly recogniser: Recogniser;
  readonly acquaintances: Acquaintances;
  readonly keepThumbnail: KeepThumbnail;
}

/** Reduces a trail to what is kept of it: a few boxes, and a portrait if a close look confirms that it is a face. */
export async function portray({ places, views, ...times }: Trail, studio: Studio): Promise<FaceTrack> {
  const boxes = simplify(places.map(({ time, area }) => keyOf(time, area, studio.picture)));
  const portraits: Portrait[] = [];
  let wanted = lengthOf(times) < BRIEF_TRAIL ? AMPLE_QUALITY.brief : AMPLE_QUALITY.long;
  for (const view of views.toSorted((first, second) => second.merit - first.merit)) {
    const face = wanted > 0 && (await confirm(view, studio));
    if (!face) continue;
    const portrait = await portraitOf(view, face, studio);
    if (portraits.length === 0) await keepThumbnails(view, portrait, studio);
    portraits.push(portrait);
    wanted -= studio.acquaintances.has(portrait.face.vector) ? wanted : view.quality;
  }
  for (const { face } of portraits) studio.acquaintances.add(face.vector);
  return { ...times, boxes, portraits: portraits.length > 0 ? [blendPortraits(portraits)] : [] };
}

function keyOf(time: Micros, area: Area, picture: Size): BoxKey {
  return { time, ...toBox(within(picture, area), picture) };
}

/** Detects again at the best size, which also places the landmarks more finely. */
async function confirm({ closeUp }: View, { detector, sureScore }: Studio): Promise<Detection | undefined> {
  const faces = distinct(await detector.scan(closeUp));
  return faces.find(({ area, score }) => score >= sureScore && nearness(area, MIDDLE_OF_CLOSE_UP) > 0.5);
}

async function portraitOf(view: View, face: Detection, { picture, recogniser }: Studio): Promise<Portrait> {
  const costume = describeCostume(view.bust);
  const vector = await recogniser.describe(align(view.closeUp, face.landmarks));
  return {
    face: { vector, weight: view.quality, view: keyOf(view.time, view.face.area, picture) },
    costume: costume && { ...costume, view: keyOf(view.time, costumeBelow(view.face.area), picture) },
    score: face.score,
  };
}

function blendPortraits(portraits: readonly Portrait[]): Portrait {
  const [best] = portraits;
  const costumes = portraits.flatMap((portrait) => portrait.costume ?? []);
  return { ...best, face: blend(portraits.map((portrait) => portrait.face)), costume: best.costume && blend(costumes) };
}

async function keepThumbnails(view: View, { face, costume }: Portrait, { keepThumbnail }: Studio): Promise<void> {
  const middle = centreOf(MIDDLE_OF_CLOSE_UP);
  await keepThumbnail(face.view, thumbnail(view.closeUp, middle, THUMBNAIL_FACES * CLOSE_UP_FACE));
  if (!costume) return;
  const { image, shown } = view.bust;
  await keepThumbnail(costume.view, thumbnail(image, centreOf(shown), Math.min(shown.width, shown.height)));
}

function thumbnail(image: RgbImage, centre: Point, side: number): RgbImage {
  const shift = around(centre, side, side);
  return warp(image, { cos: side / THUMBNAIL_SIDE, sin: 0, shift }, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
}
