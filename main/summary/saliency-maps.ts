import { SaliencyMapper } from '#app/analysers/saliency/saliency-map.ts';
import { heatOf, type SaliencyMaps } from '#app/analysers/saliency/visual.ts';
import { frameAt } from '#app/annotation/frames.ts';
import type { Media } from '#app/annotation/recording.ts';
import { micros, type Span } from '#app/annotation/time.ts';
import { FrameFinder } from '../media/frame-finder.ts';
import { loadFrameTimes } from '../media/frame-times.ts';
import { KeptOpen } from '../media/kept-open.ts';

const finders = new KeptOpen((media) => new FrameFinder(media));

/** The maps of the frames that begin in a span. They are made when they are looked at, and never stored. */
export async function saliencyMaps(media: Media, { begin, end }: Span): Promise<SaliencyMaps> {
  const frames = await loadFrameTimes(media);
  return finders.use(media, async (finder) => {
    const mapper = new SaliencyMapper(finder.geometry);
    const [times, maps]: [number[], Uint8Array[]] = [[], []];
    // Motion needs the frame before, on which the last span left the decoder.
    for (let frame = frameAt(frames, begin - 1); frames[frame] < end; frame++) {
      await finder.draw(mapper.image, { time: micros(frames[frame]), x: 0, y: 0, width: 1, height: 1 });
      mapper.see(frames[frame]);
      if (frames[frame] < begin) continue;
      times.push(frames[frame]);
      maps.push(heatOf(mapper));
    }
    const { width, height } = mapper.image;
    return { width, height, times, maps };
  });
}
