import type { Progress } from '#app/analysers/inputs.ts';
import type { Trajectories } from '#app/analysers/talking-head/comparison.ts';
import { fidelityOf } from '#app/analysers/talking-head/fidelity.ts';
import type { HeadModel } from '#app/analysers/talking-head/model.ts';
import { columnOf } from '#app/analysers/talking-head/trajectory.ts';
import { centre, realTrajectory, watch } from '#app/analysers/talking-head/watch.ts';
import type { Media } from '#app/annotation/recording.ts';
import { micros, span } from '#app/annotation/time.ts';
import { blankImage } from '#app/signal/image.ts';
import { rowCount, sliceRows, type Rows } from '#app/signal/rows.ts';
import { FrameFinder } from '../media/frame-finder.ts';
import type { VideoFrame } from '../media/write-video.ts';
import { openMaterial } from '../teaching/material.ts';
import { plan, syntheticFrames, writeSynthetic, type Speech } from './speech.ts';

const SHOWN_COMPONENTS = 3;

/** Writes the recording and the talking head as one video, in which they cannot drift apart. */
export async function writeSideBySide(
  model: HeadModel,
  speech: Speech,
  media: Media,
  progress: Progress,
): Promise<Trajectories> {
  const { stretch } = speech;
  const words = speech.words.map((word) => ({
    ...word,
    ...span(stretch.begin + word.begin, stretch.begin + word.end),
  }));
  const planned = await plan(model, speech);
  const mouths = await watch(await openMaterial({ path: media.path, media }, 'picture', () => {}), {
    ...stretch,
    words,
  });
  const real = mouths && realTrajectory(model.components, centre(mouths, model.usual), stretch);

  const { width, height } = model.album.face;
  const [left, both] = [blankImage(width, height), blankImage(2 * width, height)];
  const wider = width / height / (media.picture!.width / media.picture!.height);
  const [across, down] = [Math.max(1, wider), Math.max(1, 1 / wider)];
  const fitted = { x: (1 - across) / 2, y: (1 - down) / 2, width: across, height: down };
  async function* frames(): AsyncGenerator<VideoFrame> {
    using finder = new FrameFinder(media);
    for await (const { begin, end, image: right } of syntheticFrames(model.album, planned, progress)) {
      await finder.draw(left, { ...fitted, time: micros(stretch.begin + (begin + end) / 2) });
      for (let row = 0, bytes = 3 * width; row < height; row++) {
        [left, right].forEach(({ data }, side) =>
          both.data.set(data.subarray(row * bytes, (row + 1) * bytes), (2 * row + side) * bytes),
        );
      }
      yield { begin, end, image: both };
    }
  }
  await writeSynthetic(speech, both, frames());

  const synthetic = sliceRows(planned, 0, rowCount(real ?? planned));
  const leading = (rows: Rows): Float64Array[] =>
    Array.from({ length: SHOWN_COMPONENTS }, (_, component) => columnOf(rows, component));
  return {
    real: real && leading(real),
    synthetic: leading(synthetic),
    correlation: real && fidelityOf([synthetic], [real]).correlation,
  };
}
