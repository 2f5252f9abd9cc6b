import { type Line, LINES, type Role, type Speaker, VOICES } from './show.ts';
import { loadVoice, SPEECH_RATE, type Voice } from './speech.ts';

export const FRAME_RATE = 25;

/** In seconds. */
const PAUSE = { opening: 0.6, withinTurn: 0.2, betweenTurns: 0.5, closing: 0.8 };
/** The amplitude of a faint hiss. No microphone gives digital silence, whose spectrum has no logarithm. */
const ROOM_TONE = 0.001;

/** In seconds. */
export interface Timed {
  readonly begin: number;
  readonly end: number;
}

export interface Performance {
  readonly lines: readonly (Line & Timed)[];
  readonly shots: readonly (Timed & { readonly seen: readonly Role[] })[];
  readonly sound: Float32Array;
  readonly duration: number;
}

/** Speaks the lines one after another, and cuts in the middle of the pauses between them. */
export async function perform(): Promise<Performance> {
  const voices: Partial<Record<Speaker, Voice>> = {};
  const lines: (Line & Timed & { samples: Float32Array })[] = [];
  const cuts: { begin: number; seen: readonly Role[] }[] = [];
  for (const line of LINES) {
    const previous = lines.at(-1);
    const pause = previous?.speaker === line.speaker ? PAUSE.withinTurn : PAUSE.betweenTurns;
    const begin = previous ? previous.end + pause : PAUSE.opening;
    const voice = (voices[line.speaker] ??= await loadVoice(VOICES[line.speaker]));
    const samples = await voice(line.text);
    lines.push({ ...line, begin, end: begin + samples.length / SPEECH_RATE, samples });
    if (line.cutTo) cuts.push({ begin: previous ? onFrame(begin - pause / 2) : 0, seen: line.cutTo });
  }
  const duration = onFrame(lines.at(-1)!.end + PAUSE.closing);
  const sound = new Float32Array(Math.round(duration * SPEECH_RATE));
  for (const { samples, begin } of lines) sound.set(samples, Math.round(begin * SPEECH_RATE));
  return {
    lines,
    shots: cuts.map((cut, index) => ({ ...cut, end: cuts[index + 1]?.begin ?? duration })),
    sound: sound.map((sample, index) => sample + ROOM_TONE * hiss(index)),
    duration,
  };
}

function onFrame(seconds: number): number {
  return Math.round(seconds * FRAME_RATE) / FRAME_RATE;
}

/** Noise from -1 to 1 that is the same on every run. */
function hiss(index: number): number {
  return (Math.sin(index * index) * 1e4) % 1;
}
