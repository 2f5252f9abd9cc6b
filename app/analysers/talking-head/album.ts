import type { Span } from '../../annotation/time.ts';
import { project, type Projection } from '../../learning/pca.ts';
import { squaredDistance } from '../../learning/vectors.ts';
import { blankImage, meanDifference } from '../../signal/image.ts';
import { joinRows, type Rows } from '../../signal/rows.ts';
import { compose, warp, type Point, type Similarity } from '../../signal/warp.ts';
import type { Size } from '../faces/areas.ts';
import type { Progress, RgbImage } from '../inputs.ts';
import { followMouth, viewToFace, type MouthView } from '../lips/follow-mouth.ts';
import { scaleOf } from '../lips/head-pose.ts';
import { atSteadyRate } from '../lips/mouth-rows.ts';
import { spellingOf, type Lexicon } from '../words/pronunciations.ts';
import { FRAME_LENGTH } from './script.ts';
import type { Studied } from './study.ts';
import { SHAPE_VIEW, type Centred } from './watch.ts';

/** Sentences are added until there are this many mouths, which keeps the model to tens of megabytes. */
export const ENOUGH_MOUTHS = 5000;
export const LARGEST_FACE_AREA = 1280 * 720;
export const MOST_DETAIL = 96;
/** The face is chosen from the ends of this many sentences. */
const SITTINGS = 15;
/** The eyes and the mouth, by which a blink or a grimace is told. */
const EXPRESSION: MouthView = { width: 32, height: 36, left: -0.9, top: -1.5, pixelsPerEyeDistance: 18 };

/** The real pictures from which a video is made. Each is a JPEG in Base64. */
export interface Album {
  readonly face: Size & { readonly image: string; readonly pose: Similarity };
  /** Pixels from eye to eye in the mouths. */
  readonly detail: number;
  /** Whole sentences, frame by frame, with each frame's components and the place at which each sentence starts. */
  readonly mouths: readonly string[];
  readonly shapes: Rows;
  readonly starts: readonly number[];
}

/** From the nostrils to below the chin. */
export function jawView(detail: number): MouthView {
  const pixels = (eyeDistances: number): number => 2 * Math.ceil((eyeDistances * detail) / 2);
  return { width: pixels(1.8), height: pixels(1.6), left: -0.9, top: -0.55, pixelsPerEyeDistance: detail };
}

interface Sitting {
  readonly studied: Studied;
  readonly image: RgbImage;
  readonly pose: Similarity;
}

export async function gatherAlbum(
  studied: readonly Studied[],
  { components, lexicon }: { readonly components: Projection; readonly lexicon: Lexicon },
  pack: (image: RgbImage) => string,
  progress: Progress,
): Promise<Album> {
  const sitting = await plainestSitting(likest(studied, medoid(studied, apart)).slice(0, SITTINGS));
  const detail = Math.min(MOST_DETAIL, Math.ceil(scaleOf(sitting.pose)));
  const [mouths, shapes, starts]: [string[], Rows[], number[]] = [[], [], []];
  for (const { source, sentence, mouths: seen } of everyPhoneFirst(likest(studied, sitting.studied), lexicon)) {
    if (mouths.length >= ENOUGH_MOUTHS) break;
    const start = mouths.length;
    for await (const mouth of followMouth(source.picture(), await source.faceDetector!(), jawView(detail), sentence)) {
      const isDue = (): boolean =>
        seen.times[0] + (mouths.length - start) * FRAME_LENGTH < Math.min(mouth.end, sentence.end);
      while (isDue()) mouths.push(pack(mouth.cut(offsetAt(seen, mouth))));
    }
    const own = { times: seen.times, rows: project(components, seen.rows) };
    shapes.push(atSteadyRate(own, seen.times[0], FRAME_LENGTH, mouths.length - start));
    starts.push(start);
    progress(Math.min(1, mouths.length / ENOUGH_MOUTHS));
  }
  const { image, pose } = sitting;
  const face = { width: image.width, height: image.height, image: pack(image), pose };
  return { face, detail, mouths, shapes: joinRows(shapes), starts };
}

function offsetAt({ times, offsets }: Centred, { begin, end }: Span): Point {
  const [x, y] = atSteadyRate({ times, rows: offsets }, (begin + end) / 2, 0, 1).data;
  return { x, y };
}

/** Mouths that were filmed in the same light and pose follow each other without a jump. */
function likest(studied: readonly Studied[], model: Studied): Studied[] {
  const distances = new Map(studied.map((each) => [each, apart(each, model)]));
  return studied.toSorted((first, second) => distances.get(first)! - distances.get(second)!);
}

function apart({ mouths: first }: Studied, { mouths: second }: Studied): number {
  return Math.sqrt(squaredDistance(first.mean, 0, second.mean, 0, first.mean.length, Infinity));
}

function medoid<Item>(items: readonly Item[], distance: (first: Item, second: Item) => number): Item {
  const totals = items.map((item) => items.reduce((sum, other) => sum + distance(item, other), 0));
  return items[totals.indexOf(Math.min(...totals))];
}

function everyPhoneFirst(studied: readonly Studied[], lexicon: Lexicon): Set<Studied> {
  const known = new Set<string>();
  const addsPhone = ({ words }: Studied): boolean => {
    const before = known.size;
    for (const phone of words.flatMap(({ label }) => lexicon.get(spellingOf(label))!)) known.add(phone);
    return known.size > before;
  };
  return new Set([...studied.filter(addsPhone), ...studied]);
}

/** The most ordinary of the faces that follow these sentences, and so one at rest with its eyes open. */
async function plainestSitting(studied: readonly Studied[]): Promise<Sitting> {
  const sittings: (Sitting & { expression: RgbImage })[] = [];
  for (const each of studied) {
    const picture = each.source.picture();
    const zoom = Math.min(1, Math.sqrt(LARGEST_FACE_AREA / (picture.width * picture.height)));
    const [width, height] = [picture.width, picture.height].map((side) => 2 * Math.floor((side * zoom) / 2));
    const image = blankImage(width, height);
    const seen = await Array.fromAsync(
      followMouth(picture, await each.source.faceDetector!(), SHAPE_VIEW, each.sentence),
    );
    const last = seen.at(-1);
    if (!last) continue;
    for await (const frame of picture.frames(last.begin)) {
      if (frame.end <= last.begin) continue;
      frame.draw(image);
      break;
    }
    const pose = compose({ cos: 1, sin: 0, shift: offsetAt(each.mouths, last) }, last.pose, {
      cos: width / picture.width,
      sin: 0,
      shift: { x: 0, y: 0 },
    });
    const expression = warp(image, compose(viewToFace(EXPRESSION), pose), EXPRESSION.width, EXPRESSION.height);
    sittings.push({ studied: each, image, pose, expression });
  }
  return medoid(sittings, (first, second) => meanDifference(first.expression, second.expression));
}
