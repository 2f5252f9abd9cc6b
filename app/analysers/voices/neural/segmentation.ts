import { levels } from '../../../signal/levels.ts';
import type { SampleReader } from '../../../signal/sample-reader.ts';
import { SAMPLE_RATE, type Network } from '../../inputs.ts';
import { framesIn, HOP, runsWhere, type Run } from '../runs.ts';

/** Frames in a window: the length that the network was trained on. */
const WINDOW = 1000;
/** The last window takes up to this many frames more, rather than leave a scrap with no context. */
const TAIL = 200;
/** Frames at each edge of a window that serve only as context. */
const MARGIN = 50;
/** A window hands over to the next at the likeliest pause in this many frames before its margin. */
const HANDOVER = 250;
/** The network's own frames, in samples: their spacing, and how many each one hears. */
const NETWORK_HOP = 270;
const NETWORK_REACH = 991;
/** Below this many samples, the network has too few frames to normalise. */
const SHORTEST_INPUT = SAMPLE_RATE / 8;
/** Speech is where silence is less likely than the first. It goes on, through faint syllables, until it passes the second. */
const [SURE_SPEECH, FAINT_SPEECH] = [0.5, 0.7];
/** Decibels under a window's loudest frame. No room is so still: a gate, or too few bits, has taken its noise away. */
const DEAD = 60;
/** Frames of such silence that make a pause, and those at each end of it that may still count as speech. */
const [DEAD_PAUSE, HANGOVER] = [20, 4];
/** Who speaks in each of the network's classes, as one bit for each of a window's three speakers. */
const POWERSET = [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110];
const FIRST_SINGLE = 1;
const FIRST_PAIR = 4;
export const LOCAL_SPEAKERS = POWERSET.slice(FIRST_SINGLE, FIRST_PAIR);

/** Some seconds of sound, in which speakers are told apart but not yet matched with those of other windows. */
export interface SpeechWindow {
  /** Its first frame in the recording. The other fields count from there. */
  readonly offset: number;
  readonly samples: Float32Array;
  /** The frames that it answers for. Those of successive windows tile the recording. */
  readonly own: Run;
  /** For each frame, the bits of those who speak, and, if anyone does, the probability that so many do. */
  readonly speakers: Uint8Array;
  readonly certainty: Float32Array;
}

/**
 * Windows overlap only by their margins, and meet in a pause where there is one, so that few turns are cut in two.
 *
 *     speech    ▇▇▇▇▇  ▇▇▇▇▇▇▇▇   ▇▇▇▇▇▇▇▇ ▇▇▇▇▇▇
 *     windows   |----------------|·····
 *                              ··|----------------|···
 */
export async function* speechWindows(reader: SampleReader, network: Network): AsyncGenerator<SpeechWindow> {
  for (let begin = 0, last = false; !last;) {
    const offset = Math.max(0, begin - MARGIN);
    const ahead = await reader.read(offset * HOP, (WINDOW + TAIL) * HOP);
    if (ahead.length < SHORTEST_INPUT) return;
    last = ahead.length < (WINDOW + TAIL) * HOP;
    const samples = atFullScale(last ? ahead : ahead.subarray(0, WINDOW * HOP));
    const { speakers, certainty, silence } = await segment(samples, network);
    const own = { from: begin - offset, to: last ? speakers.length : likeliestPause(silence) };
    yield { offset, samples, own, speakers, certainty };
    begin = offset + own.to;
  }
}

/** The network normalises its input, but not one so quiet that its variance is lost beside the guard against zero. */
function atFullScale(samples: Float32Array): Float32Array {
  let peak = 0;
  for (let index = 0; index < samples.length; index++) peak = Math.max(peak, Math.abs(samples[index]));
  if (peak > 0) for (let index = 0; index < samples.length; index++) samples[index] /= peak;
  return samples;
}

async function segment(
  samples: Float32Array,
  network: Network,
): Promise<{ speakers: Uint8Array; certainty: Float32Array; silence: Float32Array }> {
  const outputs = await network.run({ [network.inputNames[0]]: { data: samples, dims: [1, 1, samples.length] } });
  const { data, dims } = outputs[network.outputNames[0]];
  const frames = Math.floor(samples.length / HOP);
  const speakers = new Uint8Array(frames);
  const certainty = new Float32Array(frames);
  const silence = new Float32Array(frames);
  for (let frame = 0; frame < frames; frame++) {
    const nearest = Math.round(((frame + 0.5) * HOP - NETWORK_REACH / 2) / NETWORK_HOP);
    const row = Math.min(Math.max(nearest, 0), dims[1] - 1) * POWERSET.length;
    const chance = (state: number): number => Math.exp(data[row + state]);
    const likeliest = (first: number): number => {
      const best = data[row + first + 1] > data[row + first] ? first + 1 : first;
      return data[row + first + 2] > data[row + best] ? first + 2 : best;
    };
    // How many speak is settled before who, so that doubt between two speakers is not taken for silence.
    const none = chance(0);
    const two = chance(FIRST_PAIR) + chance(FIRST_PAIR + 1) + chance(FIRST_PAIR + 2);
    const state = none < FAINT_SPEECH ? likeliest(two > 0.5 ? FIRST_PAIR : FIRST_SINGLE) : 0;
    speakers[frame] = POWERSET[state];
    certainty[frame] = two > 0.5 ? two : 1 - none - two;
    silence[frame] = none;
  }
  for (const { from, to } of runsWhere({ from: 0, to: frames }, (frame) => speakers[frame] !== 0)) {
    if (silence.subarray(from, to).every((chance) => chance >= SURE_SPEECH)) speakers.fill(0, from, to);
  }
  for (const { from, to } of deadPauses(samples)) speakers.fill(0, from, to);
  return { speakers, certainty, silence };
}

/** The network knows pauses by their noise, and lets speech run on into one that has none. */
function deadPauses(samples: Float32Array): Run[] {
  const decibels = levels(samples, HOP);
  const floor = Math.max(...decibels) - DEAD;
  return runsWhere({ from: 0, to: decibels.length }, (frame) => decibels[frame] < floor)
    .filter((run) => framesIn(run) >= DEAD_PAUSE)
    .map(({ from, to }) => ({ from: from + HANGOVER, to: to - HANGOVER }));
}

/** Of equally clear pauses the last is taken, to spare work. */
function likeliestPause(silence: Float32Array): number {
  const clear = 0.9;
  const earliest = WINDOW - MARGIN - HANDOVER;
  let best = WINDOW - MARGIN;
  for (let frame = best; frame >= earliest && silence[best] < clear; frame--) {
    if (silence[frame] > Math.max(silence[best], 1 - clear)) best = frame;
  }
  // The search may have stopped on the onset of a turn, whose first frames would be left as a scrap.
  if (best > earliest + 1) return best;
  while (best > earliest - MARGIN && silence[best] < clear && silence[best - 1] >= silence[best]) best--;
  return best;
}
