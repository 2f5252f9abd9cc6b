import { createRequire } from 'node:module';
import type { Sound } from '#app/analysers/inputs.ts';
import { probeMedia } from '../media/probe.ts';
import { openSound } from '../media/sound.ts';

/** The voices of the sample recording. */
export async function sampleSpeech(): Promise<Sound> {
  // FFmpeg cannot read inside an installer's archive, so the sample lies beside it.
  const path = createRequire(import.meta.url)
    .resolve('#sample')
    .replace(/\.asar(?=[\\/])/, '.asar.unpacked');
  return openSound(await probeMedia(path));
}
