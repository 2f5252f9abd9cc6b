import type { FoundTrack } from '#app/analysers/findings.ts';
import type { Model } from '#app/analysers/inputs.ts';
import { overhear } from '#app/analysers/lips/overhear.ts';
import { findVoices } from '#app/analysers/voices/find-voices.ts';
import { Failure } from '#app/failure.ts';
import { openSound } from '../../media/sound.ts';
import { loadModel } from '../../models/load-model.ts';
import type { Reporter, Task } from '../task.ts';

export async function run(task: Task, reporter: Reporter): Promise<FoundTrack[]> {
  const models = await neuralModels(task, reporter);
  const { sound, envelope } = overhear(openSound(task.media, { warn: reporter.warn }));
  const voices = await findVoices(sound, { speakers: task.options.speakers, models }, reporter.progress);
  return [task.media.picture ? { ...voices, signal: envelope.steps } : voices];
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
