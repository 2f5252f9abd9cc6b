import { writePlanes, type PixelFormat } from '../../../signal/image.ts';
import type { Point } from '../../../signal/warp.ts';
import type { Model, Tensor } from '../../inputs.ts';
import { withFreeInputSize } from '../../onnx/edits.ts';
import { around } from '../areas.ts';
import { squareAround, type Detection, type Detector } from './detector.ts';

const PIXELS: PixelFormat = { order: 'bgr', offset: 0, scale: 1 };
const STRIDES = [8, 16, 32];
/** Input sizes are multiples of the longest stride. */
const GRAIN = 32;
/** The side of a pane around one face, in its heights and in pixels. */
const FOLLOWING = { faces: 3.2, side: 128 };

export async function startYunet(model: Model): Promise<Detector> {
  const network = await model.start(withFreeInputSize(model.bytes));
  const fitted = (length: number): number => GRAIN * Math.max(1, Math.round(length / GRAIN));
  let planes = new Float32Array(0);
  return {
    easyHeight: 28,
    panes: ({ width, height }, scale) => [
      { area: { x: 0, y: 0, width, height }, input: { width: fitted(width * scale), height: fitted(height * scale) } },
    ],
    paneAround: (face) => squareAround(face, FOLLOWING.faces, FOLLOWING.side),
    async scan(image) {
      if (planes.length < image.data.length) planes = new Float32Array(image.data.length);
      const data = planes.subarray(0, image.data.length);
      writePlanes(image, PIXELS, data);
      const outputs = await network.run({ [network.inputNames[0]]: { data, dims: [1, 3, image.height, image.width] } });
      return STRIDES.flatMap((stride) => decode(outputs, stride, image.width / stride, model.settings.faintScore));
    },
  };
}

function decode(outputs: Record<string, Tensor>, stride: number, columns: number, leastScore: number): Detection[] {
  const [classes, objects, boxes, points] = ['cls', 'obj', 'bbox', 'kps'].map(
    (name) => outputs[`${name}_${stride}`].data,
  );
  const found: Detection[] = [];
  for (let cell = 0; cell < classes.length; cell++) {
    const score = Math.sqrt(classes[cell] * objects[cell]);
    if (score < leastScore) continue;
    const pointAt = (offsets: Float32Array, at: number): Point => ({
      x: ((cell % columns) + offsets[at]) * stride,
      y: (Math.floor(cell / columns) + offsets[at + 1]) * stride,
    });
    const [width, height] = [2, 3].map((side) => Math.exp(boxes[4 * cell + side]) * stride);
    found.push({
      area: around(pointAt(boxes, 4 * cell), width, height),
      landmarks: Array.from({ length: 5 }, (_, landmark) => pointAt(points, 10 * cell + 2 * landmark)),
      score,
    });
  }
  return found;
}
