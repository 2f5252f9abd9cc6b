import { extname } from 'node:path';
import { AV_SAMPLE_FMT_S16 } from 'node-av/constants';
import { Failure } from '#app/failure.ts';
import { fileFailure } from '../exchange/file-failure.ts';
import { writeWhole } from '../exchange/write-whole.ts';
import { paced } from './paced.ts';
import { writeSound } from './write-sound.ts';
import { soundEncoding, type VideoSound } from './write-video.ts';
import { Writer } from './writer.ts';

/** By extension: the container, and the lossless codec if it is not to hold AAC. */
const SOUND_FILES: Readonly<Record<string, readonly [container: string, lossless?: string]>> = {
  '.wav': ['wav', 'pcm_s16le'],
  '.flac': ['flac', 'flac'],
  '.m4a': ['ipod'],
  '.mp4': ['mp4'],
  '.mov': ['mov'],
  '.mkv': ['matroska'],
};

/** Writes sound alone, whole or not at all. `reach` is told each time that is reached, and may throw to give up. */
export async function writeSoundFile(path: string, sound: VideoSound, reach: (time: number) => void): Promise<void> {
  const [container, lossless] = SOUND_FILES[extname(path).toLowerCase()];
  const aac = soundEncoding(sound);
  async function encode(draft: string): Promise<void> {
    using writer = new Writer(draft, container);
    const outlet = writer.addEncoded(
      lossless ? { codec: lossless, settings: { ...aac.settings, sampleFormat: AV_SAMPLE_FMT_S16 } } : aac,
    );
    writer.start(container === 'wav' ? { rf64: 'auto' } : {});
    for await (const time of paced(writeSound(outlet, sound.chunks))) reach(time);
    writer.finish();
  }
  await writeWhole(path, encode).catch((error: unknown) => {
    throw error instanceof Failure ? error : fileFailure(path, 'written', error);
  });
}
