import { basename } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import type { Model } from '#app/analysers/inputs.ts';
import { overhear } from '#app/analysers/lips/overhear.ts';
import { findVoices } from '#app/analysers/voices/find-voices.ts';
import { Failure } from '#app/failure.ts';
import { openSound } from '../../media/sound.ts';
import { checkUnchanged } from '../../media/unchanged.ts';
import { loadModel } from '../../models/load-model.ts';
import type { Reporter, Task } from '../task.ts';

export async function run(task: Task, reporter: Reporter): Promise<FoundTrack[]> {
  const { media, options } = task;
  await checkUnchanged(media);
  const stream = chooseSound(task, reporter);
  const models = await neuralModels(task, reporter);
  const { sound, envelope } = overhear(openSound(media, { stream, warn: reporter.warn }));
  const found = await findVoices(sound, { speakers: options.speakers, models }, reporter.progress);
  const settings = { ...found.origin.settings, ...(stream > 0 && { soundStream: stream + 1 }) };
  const voices = { ...found, origin: { ...found.origin, settings } };
  return [media.picture ? { ...voices, signal: envelope.steps } : voices];
}

function chooseSound({ media, options, usualSound = 0 }: Task, { warn }: Reporter): number {
  if (options.soundStream !== undefined) return options.soundStream - 1;
  if (media.sounds.length > 1) {
    const streams = media.sounds.map(({ title }, index) => (title ? `${index + 1} (${title})` : `${index + 1}`));
    warn(
      `${basename(media.path)} has sound streams ${new Intl.ListFormat('en-GB').format(streams)}. ` +
        `Voices are found in stream ${usualSound + 1}, unless you choose another among the options of analysis.`,
    );
  }
  return usualSound;
}

async function neuralModels(
  { options, threads }: Task,
  { downloading, warn }: Reporter,
): Promise<{ segmentation: Model; embedding: Model } | null> {
  if (options.voiceEngine === 'classic') return null;
  try {
    return {
      segmentation: await loadModel('speaker-segmentation', { threads, progress: downloading }),
      embedding: await loadModel('speaker-embedding', { threads, progress: downloading }),
    };
  } catch (error) {
    if (!(error instanceof Failure) || options.voiceEngine === 'neural') throw error;
    warn(`Voices are found by the classic engine, which is less accurate than the neural one. ${error.message}`);
    return null;
  }
}
