import type { Point } from '../../../signal/warp.ts';
import type { Model } from '../../inputs.ts';
import { tfliteToOnnx } from '../../onnx/tflite-to-onnx.ts';
import { around, type Size } from '../areas.ts';
import { squareAround, type Detection, type Detector, type Pane } from './detector.ts';

const SIDE = 192;
/** One anchor stands in the middle of each square of this many pixels. */
const STRIDE = 4;
const COLUMNS = SIDE / STRIDE;
/** A box, then six points: eyes, nose, mouth, ears. */
const VALUES_PER_ANCHOR = 16;
/** The share of a pane that its neighbour repeats, so that a small face is whole in one of them. */
const PANE_OVERLAP = 0.15;
/** Bounds the number of panes, each of which costs a run of the network. */
const MOST_ZOOM = 3;
/** Its boxes are squares from the brows to the chin. These shares of their side make them hairline to chin. */
const FACE = { width: 0.92, height: 1.2, rise: 0.1 };
/** Half the width of a mouth, as a share of the distance between the eyes. */
const HALF_MOUTH = 0.41;
/** The side of a pane around one face, in its heights. */
const FOLLOWING_FACES = 4;

export async function startBlazeface(model: Model): Promise<Detector> {
  const network = await model.start(tfliteToOnnx(model.bytes));
  const data = new Float32Array(SIDE * SIDE * 3);
  return {
    easyHeight: 20,
    panes,
    paneAround: (face) => squareAround(face, FOLLOWING_FACES, SIDE),
    async scan(image) {
      for (let at = 0; at < data.length; at++) data[at] = image.data[at] / 127.5 - 1;
      const outputs = await network.run({ [network.inputNames[0]]: { data, dims: [1, SIDE, SIDE, 3] } });
      const [logits, shapes] = Object.values(outputs)
        .map((output) => output.data)
        .sort((first, second) => first.length - second.length);
      const found: Detection[] = [];
      for (let anchor = 0; anchor < logits.length; anchor++) {
        const score = 1 / (1 + Math.exp(-logits[anchor]));
        if (score >= model.settings.faintScore) found.push(decode(shapes, anchor, score));
      }
      return found;
    },
  };
}

function panes(picture: Size, scale: number): Pane[] {
  const longest = Math.max(picture.width, picture.height);
  // Four panes are not worth a gain in scale of less than a half.
  const side = longest * scale < 1.5 * SIDE ? longest : Math.max(SIDE / scale, longest / MOST_ZOOM);
  const starts = (length: number): number[] => {
    const steps = Math.ceil((length - side) / (side * (1 - PANE_OVERLAP)));
    if (steps <= 0) return [(length - side) / 2];
    return Array.from({ length: steps + 1 }, (_, step) => ((length - side) * step) / steps);
  };
  return starts(picture.height).flatMap((y) =>
    starts(picture.width).map((x) => ({
      area: { x, y, width: side, height: side },
      input: { width: SIDE, height: SIDE },
    })),
  );
}

function decode(shapes: Float32Array, anchor: number, score: number): Detection {
  const first = anchor * VALUES_PER_ANCHOR;
  const pointAt = (at: number): Point => ({
    x: ((anchor % COLUMNS) + 0.5) * STRIDE + shapes[first + at],
    y: (Math.floor(anchor / COLUMNS) + 0.5) * STRIDE + shapes[first + at + 1],
  });
  const [centre, leftEye, rightEye, nose, mouth] = [0, 4, 6, 8, 10].map(pointAt);
  const corners = [-HALF_MOUTH, HALF_MOUTH].map((reach) => ({
    x: mouth.x + reach * (rightEye.x - leftEye.x),
    y: mouth.y + reach * (rightEye.y - leftEye.y),
  }));
  const side = shapes[first + 3];
  return {
    area: around({ x: centre.x, y: centre.y - FACE.rise * side }, FACE.width * side, FACE.height * side),
    landmarks: [leftEye, rightEye, nose, ...corners],
    score,
  };
}
