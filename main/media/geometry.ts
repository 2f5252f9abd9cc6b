import { AV_PKT_DATA_DISPLAYMATRIX } from 'node-av/constants';
import type { Stream } from 'node-av/lib';

/** How stored pixels become the displayed picture: first the axes are swapped, then they are mirrored. */
export interface Geometry {
  readonly width: number;
  readonly height: number;
  readonly transposed: boolean;
  readonly mirroredX: boolean;
  readonly mirroredY: boolean;
}

export function geometryOf(stream: Stream): Geometry {
  const { codecpar } = stream;
  const aspect = [stream.sampleAspectRatio, codecpar.sampleAspectRatio].find(({ num, den }) => num > 0 && den > 0);
  const width = Math.max(1, Math.round(codecpar.width * (aspect?.toDouble() ?? 1)));
  const matrix = codecpar.getCodedSideData(AV_PKT_DATA_DISPLAYMATRIX);
  const [xToX, xToY, yToX, yToY] = matrix ? [0, 1, 3, 4].map((cell) => matrix.readInt32LE(cell * 4)) : [1, 0, 0, 1];
  return Math.abs(xToY) > Math.abs(xToX)
    ? { width: codecpar.height, height: width, transposed: true, mirroredX: yToX < 0, mirroredY: xToY < 0 }
    : { width, height: codecpar.height, transposed: false, mirroredX: xToX < 0, mirroredY: yToY < 0 };
}

export function isUpright({ transposed, mirroredX, mirroredY }: Geometry): boolean {
  return !transposed && !mirroredX && !mirroredY;
}
