import { AV_BUFFERSRC_FLAG_KEEP_REF } from 'node-av/constants';
import { FilterGraph, type FilterContext, type Frame } from 'node-av/lib';
import { check, newFrame } from './ffmpeg.ts';

/** Cuts rectangles out of frames without copying. Electron copies a whole frame as soon as JavaScript reads it. */
export class Cropper implements Disposable {
  readonly #output = newFrame();
  #chain?: { graph: FilterGraph; source: FilterContext; sink: FilterContext; shape: string; settings: number[] };

  /** The result is lent until the next call. */
  crop(frame: Frame, left: number, top: number, width: number, height: number): Frame {
    const shape = `video_size=${frame.width}x${frame.height}:pix_fmt=${frame.format}:colorspace=${frame.colorSpace}:range=${frame.colorRange}`;
    if (this.#chain?.shape !== shape) {
      this.#chain?.graph.free();
      const graph = new FilterGraph();
      graph.alloc();
      graph.nbThreads = 1;
      check(graph.parse2(`buffer@in=${shape}:time_base=1/1,crop=exact=1,buffersink@out`), 'crop a frame');
      check(graph.configSync(), 'crop a frame');
      const [source, sink] = [graph.getFilter('buffer@in')!, graph.getFilter('buffersink@out')!];
      this.#chain = { graph, source, sink, shape, settings: [] };
    }
    const { graph, source, sink, settings } = this.#chain;
    [width, height, left, top].forEach((value, index) => {
      if (settings[index] !== value) graph.sendCommand('crop', 'whxy'[index], String(value));
      settings[index] = value;
    });
    this.#output.unref();
    check(source.buffersrcAddFrameSync(frame, AV_BUFFERSRC_FLAG_KEEP_REF), 'crop a frame');
    check(sink.buffersinkGetFrameSync(this.#output), 'crop a frame');
    return this.#output;
  }

  [Symbol.dispose](): void {
    this.#chain?.graph.free();
    this.#output.free();
  }
}
