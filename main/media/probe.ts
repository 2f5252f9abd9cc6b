import { resolve } from 'node:path';
import { avGetCodecName, type Stream } from 'node-av/lib';
import type { Media, PictureStream, SoundStream } from '#app/annotation/recording.ts';
import { fromSeconds, micros } from '#app/annotation/time.ts';
import { mediaFailure, UNREADABLE } from './container.ts';
import { decode, openDecoder } from './decode.ts';
import { measureDuration } from './duration.ts';
import { fingerprintOf } from './fingerprint.ts';
import { geometryOf } from './geometry.ts';
import { Reader } from './reader.ts';

const MOST_HOURS = 200;
/** For a file that names no rate. */
const USUAL_FRAME_RATE = 25;

/** Says what a file holds, or throws a Failure that says why it is of no use. */
export async function probeMedia(file: string): Promise<Media> {
  const path = resolve(file);
  using reader = new Reader({ path });
  const { name, picture, sounds, streams } = reader.container;
  if (streams.length === 0) throw mediaFailure(path, 'holds no sound or picture that can be decoded');
  const contents = { picture: picture && describePicture(picture), sounds: sounds.map(describeSound) };
  // Sound comes first, being the quicker to decode.
  const indexes = streams.map((stream) => stream.index).reverse();
  if (!indexes.some((index) => decodes(reader, index))) throw mediaFailure(path, UNREADABLE);
  const duration = micros(await measureDuration(reader));
  if (duration > fromSeconds(MOST_HOURS * 3600)) throw mediaFailure(path, `is longer than ${MOST_HOURS} hours`);
  return { path, fingerprint: await fingerprintOf(path), container: name, duration, ...contents };
}

function decodes(reader: Reader, index: number): boolean {
  using decoder = openDecoder(reader, index);
  return decode(reader, decoder, reader.packets(index)).some(() => true);
}

function describePicture(stream: Stream): PictureStream {
  const { width, height } = geometryOf(stream);
  const rate = [stream.avgFrameRate, stream.rFrameRate].find(({ num, den }) => num > 0 && den > 0);
  return { codec: codecOf(stream), width, height, frameRate: rate?.toDouble() ?? USUAL_FRAME_RATE };
}

function describeSound(stream: Stream): SoundStream {
  const { sampleRate, channels } = stream.codecpar;
  const tags = stream.metadata;
  const language = tags?.get('language');
  const title = tags?.get('title') ?? tags?.get('name') ?? (language === 'und' ? '' : (language ?? ''));
  return { codec: codecOf(stream), sampleRate, channels, title };
}

function codecOf(stream: Stream): string {
  return avGetCodecName(stream.codecpar.codecId) ?? 'unknown';
}
