import { MARGIN } from '#app/analysers/talking-head/sentences.ts';
import { span, toSeconds } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { readTextFile } from '../exchange/read-index.ts';
import { mediaFailure } from '../media/container.ts';
import { probeMedia } from '../media/probe.ts';
import { checkVideoPath } from '../media/write-video.ts';
import { ProgressBar } from './progress-bar.ts';
import { startPupil } from './pupil.ts';
import { readTranscripts } from './transcripts.ts';

interface Speaking {
  readonly output: string;
  readonly audio?: string;
  readonly track?: string;
  readonly pronunciations?: string;
}

export async function speak(
  modelPath: string,
  wordsPath: string,
  options: Speaking,
  workerPath: string,
): Promise<void> {
  const { output: path, audio, track } = options;
  const sources = [modelPath, wordsPath, audio, options.pronunciations].filter((source) => source !== undefined);
  await checkVideoPath({ path, sources, pixels: 'rgb' });
  const [words] = (await readTranscripts(wordsPath, [audio ?? path], track)).values();
  const last = words.reduce((latest, { end }) => Math.max(latest, end), 0);
  if (last === Infinity)
    throw new Failure(`${wordsPath} has no times: a model of words gives them, with apply --transcript.`);
  const media = audio === undefined ? undefined : await probeMedia(audio);
  if (media?.sounds.length === 0) throw mediaFailure(audio!, 'has no sound');
  if (media && words.some(({ begin }) => begin >= media.duration)) {
    throw new Failure(
      `${audio} ends at ${toSeconds(media.duration).toFixed(1)} s, and the words at ${toSeconds(last).toFixed(1)} s: ` +
        'check that the times are in seconds and belong to it.',
    );
  }
  const stretch = span(0, Math.max(last, media?.duration ?? last + MARGIN));
  const pronunciations = options.pronunciations && (await readTextFile(options.pronunciations)).text;

  const bar = new ProgressBar();
  using pupil = startPupil(workerPath, bar);
  const model = await pupil.open(modelPath);
  const speech = { stretch, words, pronunciations, sound: media && { media, stream: 0 }, path, sources };
  if (model) await pupil.speak(model, speech).finally(() => bar.clear());
}
