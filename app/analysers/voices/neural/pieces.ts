import type { MelBank } from '../../../signal/mel.ts';
import { centreColumns, joinRows } from '../../../signal/rows.ts';
import { levels, quantile } from '../../../signal/levels.ts';
import { framesIn, HOP, runsWhere, splitEvenly, totalFrames, widen, type Run } from '../runs.ts';
import type { Embedder } from './embedder.ts';
import { LOCAL_SPEAKERS, type SpeechWindow } from './segmentation.ts';

/** Frames. Long enough to know a voice by, and short enough that a missed change of speaker spoils little. */
const LONGEST_PIECE = 300;
/** Frames. A shorter gap is a stop consonant or a flicker of the network. */
const SHORTEST_PAUSE = 10;
/** Frames. Anything shorter is not a syllable. */
const SHORTEST_PIECE = 10;
/** Frames. With less of a speaker alone, a piece is embedded together with whoever talks over it. */
const ENOUGH_ALONE = 30;

/** A frame is quiet when it is within so many decibels of the background, and so many below the speech around it. */
const NEAR_BACKGROUND = 10;
const BELOW_SPEECH = 20;
/** Quiet frames in a row that make a pause, and how many of them stay with the speech on each side. */
const QUIET_PAUSE = 25;
const FRINGE = 5;

/** A few seconds at most of one speaker, who is yet to be identified. */
export interface Piece extends Run {
  readonly embedding: Float32Array;
  /** How many frames the embedding was taken from, and whether someone else speaks in them. */
  readonly heard: number;
  readonly mixed: boolean;
  /** The mean probability that the segmentation is right about how many speak. */
  readonly certainty: number;
}

/** For each speaker that the segmentation hears in a window, their pieces in order. */
export type WindowPieces = readonly (readonly Piece[])[];

export async function piecesOf(window: SpeechWindow, bank: MelBank, embed: Embedder): Promise<WindowPieces> {
  const { offset, own, samples, speakers, certainty } = window;
  const loudness = levels(samples, HOP);
  const floor = quantile(loudness, 0.05);
  const found: Piece[][] = [];
  for (const speaker of LOCAL_SPEAKERS) {
    const runs = runsWhere(own, (frame) => (speakers[frame] & speaker) !== 0, SHORTEST_PAUSE)
      .filter((run) => framesIn(run) >= SHORTEST_PIECE)
      .flatMap((run) => withoutPauses(run, loudness, floor))
      .flatMap((run) => splitEvenly(run, LONGEST_PIECE));
    if (runs.length === 0) continue;
    const sources = runs.map((run) => {
      const alone = runsWhere(run, (frame) => (speakers[frame] & ~speaker) === 0);
      const mixed = totalFrames(alone) < Math.min(ENOUGH_ALONE, framesIn(run));
      return { mixed, heard: mixed ? [run] : alone };
    });
    const each = sources.map(({ heard }) => joinRows(heard.map(({ from, to }) => bank.logEnergies(samples, from, to))));
    const features = joinRows(each);
    centreColumns(features);
    let filled = 0;
    const parts = sources.map(({ heard }) => ({ from: filled, to: (filled += totalFrames(heard)) }));
    const embeddings = await embed(features, parts);
    found.push(
      runs.map((run, index) => ({
        from: offset + run.from,
        to: offset + run.to,
        embedding: embeddings[index],
        heard: framesIn(parts[index]),
        mixed: sources[index].mixed,
        certainty: certainty.subarray(run.from, run.to).reduce((sum, each) => sum + each) / framesIn(run),
      })),
    );
  }
  return found;
}

/** The network runs on through pauses. They are where it misses a change of speaker, and they cost time to embed. */
function withoutPauses(run: Run, loudness: Float32Array, background: number): Run[] {
  const speech = quantile(loudness.subarray(run.from, run.to), 0.9);
  const quiet = Math.min(background + NEAR_BACKGROUND, speech - BELOW_SPEECH);
  return runsWhere(run, (frame) => loudness[frame] > quiet, QUIET_PAUSE)
    .filter((part) => framesIn(part) >= SHORTEST_PIECE)
    .map((part) => widen(part, FRINGE, run));
}
