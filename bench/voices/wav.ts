import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openSound } from '#main/media/sound.ts';
import { kept } from '../kept.ts';

/** A file's sound, decoded once into the one form that every contender reads: 16-bit mono WAV. */
export async function wavOf(file: string): Promise<string> {
  const { fingerprint } = await probeMedia(file);
  const folder = await kept(`sound-${fingerprint.replaceAll(/\W/g, '').slice(-16)}`, async (into) =>
    writeWav(join(into, 'sound.wav'), await samplesOf(file)),
  );
  return join(folder, 'sound.wav');
}

export async function samplesOf(file: string): Promise<Float32Array> {
  const chunks = await Array.fromAsync(openSound(await probeMedia(file)).samples());
  return new Float32Array(await new Blob(chunks as Float32Array<ArrayBuffer>[]).arrayBuffer());
}

export function writeWav(path: string, samples: Float32Array): void {
  execFileSync('ffmpeg', [...`-v error -f f32le -ar ${SAMPLE_RATE} -ac 1 -i -`.split(' '), path], { input: samples });
}
