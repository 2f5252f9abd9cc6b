import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadRuntime } from '#main/models/network.ts';
import { outputOf } from '../output-of.ts';

export const SPEECH_RATE = 22_050;

const VOICES_FOLDER = join(import.meta.dirname, '../../.cache/voices');
const VOICES_SOURCE = 'https://huggingface.co/rhasspy/piper-voices/resolve/main';
/** Piper's noise, pace and noise of durations. With no noise, every run says a line in the same way. */
const SCALES = Float32Array.of(0, 1, 0);
/** Root mean square of every line, so that loudness does not give a speaker away. */
const LOUDNESS = 0.08;
/** As a share of the peak. What is quieter than this, at either end of a line, is cut off. */
const SILENCE = 0.02;

export type Voice = (text: string) => Promise<Float32Array>;

export async function loadVoice(path: string): Promise<Voice> {
  const runtime = await loadRuntime();
  const config = JSON.parse(readFileSync(await voiceFile(`${path}.onnx.json`), 'utf8'));
  const ids: Record<string, number[]> = config.phoneme_id_map;
  const session = await runtime.InferenceSession.create(await voiceFile(`${path}.onnx`));
  return async (text) => {
    const symbols = Array.from(`^${phonemesOf(text, config.espeak.voice)}`);
    const input = [...symbols.flatMap((symbol) => [...ids[symbol], ...ids._]), ...ids.$];
    const { output } = await session.run({
      input: new runtime.Tensor('int64', input, [1, input.length]),
      input_lengths: new runtime.Tensor('int64', [input.length]),
      scales: new runtime.Tensor(SCALES),
    });
    return levelled(trimmed(output.data as Float32Array));
  };
}

export function rootMeanSquare(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

/** eSpeak drops the punctuation, from which Piper takes its intonation. */
function phonemesOf(text: string, language: string): string {
  return text.replaceAll(/\b[^,.?]+/g, (clause) =>
    outputOf('espeak-ng', ['-q', '--ipa', '-v', language, clause]).trim(),
  );
}

function trimmed(samples: Float32Array): Float32Array {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const isHeard = (sample: number): boolean => Math.abs(sample) > SILENCE * peak;
  return samples.subarray(samples.findIndex(isHeard), samples.findLastIndex(isHeard));
}

function levelled(samples: Float32Array): Float32Array {
  const gain = LOUDNESS / rootMeanSquare(samples);
  return samples.map((sample) => sample * gain);
}

async function voiceFile(path: string): Promise<string> {
  const file = join(VOICES_FOLDER, basename(path));
  if (existsSync(file)) return file;
  const response = await fetch(`${VOICES_SOURCE}/${path}`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  mkdirSync(VOICES_FOLDER, { recursive: true });
  writeFileSync(file, await response.bytes());
  return file;
}
