import { cpSync, linkSync } from 'node:fs';
import { join } from 'node:path';
import type { Media } from '#app/annotation/recording.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { loadFrameTimes } from '#main/media/frame-times.ts';
import { loadPeaks } from '#main/media/peaks.ts';
import { preparePlayback } from '#main/media/playback.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openProject } from '#main/store/project.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { kept } from '../kept.ts';
import { programme, SECONDS } from './programme.ts';

const SAMPLE = join(import.meta.dirname, '../../resources/sample/quiz.mp4');
export const RECORDINGS = 30;

/**
 * A folder with `long.mp4`, a warm `cache`, and two projects. `one.castline` has the recordings "quiz", which is
 * empty, and "long". `many.castline` has "long-1" to "long-30", each with all the segments.
 */
export function timelineInputs(): Promise<string> {
  return kept('timeline-projects', async (folder) => {
    const media = await longRecording(folder, SECONDS);
    const tracks = programme();

    const one = openProject(join(folder, 'one.castline'), { create: true });
    one.addRecording(await probeMedia(SAMPLE));
    one.saveFindings(one.addRecording(media).id, tracks);
    one.close();

    // One file stands for all. Each name has a fingerprint and a cache of its own, so the app can share nothing.
    const many = openProject(join(folder, 'many.castline'), { create: true });
    for (let number = 1; number <= RECORDINGS; number++) {
      const [path, fingerprint] = [join(folder, `long-${number}.mp4`), `${media.fingerprint}_${number}`];
      linkSync(media.path, path);
      cpSync(join(folder, 'cache/media', media.fingerprint), join(folder, 'cache/media', fingerprint), {
        recursive: true,
      });
      many.saveFindings(many.addRecording({ ...media, path, fingerprint }).id, tracks);
    }
    many.close();
  });
}

/** Makes `long.mp4` in a folder, and a warm `cache` beside it. */
export async function longRecording(folder: string, seconds: number): Promise<Media> {
  process.env.CASTLINE_CACHE = join(folder, 'cache');
  repeatSample(folder, seconds);
  const media = await probeMedia(join(folder, 'long.mp4'));
  await Promise.all([loadPeaks(media, 0), loadFrameTimes(media), preparePlayback(media, 0)]);
  return media;
}

/** The sample, made small once and then copied end to end. */
function repeatSample(folder: string, seconds: number): void {
  const picture = '-an -s 160x90 -c:v libx264 -g 50 -bf 0 -crf 34 clip.mp4';
  const sound = '-vn -ar 16000 -c:a aac -b:a 16k clip.m4a';
  const repeat = `-stream_loop -1 -i clip.mp4 -i long.aac -c copy -t ${seconds} -movflags +faststart long.mp4`;
  try {
    outputOf('ffmpeg', ['-i', SAMPLE, ...picture.split(' '), ...sound.split(' ')], folder);
    // A bare stream has no times, so the joins leave no gaps.
    outputOf('ffmpeg', `-stream_loop -1 -i clip.m4a -c copy -t ${1.01 * seconds} long.aac`.split(' '), folder);
    outputOf('ffmpeg', repeat.split(' '), folder);
  } catch (error) {
    throw new Failure(`The long recording is made with the ffmpeg command, which failed: ${messageOf(error)}`);
  }
}
