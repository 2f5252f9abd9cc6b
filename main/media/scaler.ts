import {
  AV_FRAME_FLAG_INTERLACED,
  AV_PIX_FMT_YUV420P,
  AVCOL_PRI_UNSPECIFIED,
  AVCOL_SPC_RGB,
  AVCOL_TRC_UNSPECIFIED,
  AVCOL_SPC_SMPTE170M,
  type AVColorSpace,
  type AVPixelFormat,
} from 'node-av/constants';
import { SoftwareScaleContext, type Frame } from 'node-av/lib';
import { check, newFrame } from './ffmpeg.ts';

/** Each face on screen needs a few conversions of its own, and setting one up costs more than using it. */
const KEPT_CONVERSIONS = 48;

type Method = 'area' | 'neighbor' | 'bilinear';

/** Changes the size and pixel format of frames, keeping the conversions that were used last. */
export class Scaler implements Disposable {
  readonly #conversions = new Map<string, { context: SoftwareScaleContext; output: Frame }>();

  /** The result is lent until the next call. */
  scale(source: Frame, width: number, height: number, format: AVPixelFormat, method: Method): Frame {
    const key = `${source.width} ${source.height} ${source.format} ${width} ${height} ${format} ${method}`;
    const conversion = this.#conversions.get(key) ?? newConversion(source, width, height, format, method);
    this.#conversions.delete(key);
    this.#conversions.set(key, conversion);
    if (this.#conversions.size > KEPT_CONVERSIONS) this.#drop(this.#conversions.keys().next().value!);
    // Left alone, these make FFmpeg refuse interlaced frames and map tones, which costs more than decoding.
    source.clearFlags(AV_FRAME_FLAG_INTERLACED);
    source.colorPrimaries = AVCOL_PRI_UNSPECIFIED;
    source.colorTrc = AVCOL_TRC_UNSPECIFIED;
    // An encoder may still hold the last result.
    check(conversion.output.makeWritable(), 'allocate a frame');
    check(conversion.context.scaleFrameSync(conversion.output, source), 'scale a frame');
    return conversion.output;
  }

  #drop(key: string): void {
    const { context, output } = this.#conversions.get(key)!;
    context.freeContext();
    output.free();
    this.#conversions.delete(key);
  }

  [Symbol.dispose](): void {
    for (const key of this.#conversions.keys()) this.#drop(key);
  }
}

function newConversion(
  source: Frame,
  width: number,
  height: number,
  format: AVPixelFormat,
  method: Method,
): { context: SoftwareScaleContext; output: Frame } {
  // A context that is given no sizes takes them, with the colour matrix and range, from each frame.
  const context = new SoftwareScaleContext();
  context.allocContext();
  // Otherwise pairs of RGB pixels share one colour.
  context.setOption('sws_flags', `${method}+full_chroma_int+full_chroma_inp`);
  const output = Object.assign(newFrame(), { width, height, format });
  if (format === AV_PIX_FMT_YUV420P) output.colorSpace = planarColourSpace(source.colorSpace);
  check(output.getBuffer(), 'allocate a frame');
  return { context, output };
}

/** The colour matrix of a frame once it is scaled to YUV. */
export function planarColourSpace(source: AVColorSpace): AVColorSpace {
  return source === AVCOL_SPC_RGB ? AVCOL_SPC_SMPTE170M : source;
}
