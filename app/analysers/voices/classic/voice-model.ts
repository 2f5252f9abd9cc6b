import { fitMixture, mixtureSums, NEGLIGIBLE, responsibilities, type Mixture } from '../../../learning/mixture.ts';
import { unit } from '../../../learning/vectors.ts';
import { rowCount, type Rows } from '../../../signal/rows.ts';
import { totalFrames, type Run } from '../runs.ts';
import type { Cepstra } from './cepstra.ts';

/** Broad kinds of sound. With more, a component belongs to one speaker, and voices can no longer be compared in it. */
const COMPONENTS = 8;
/** The background model learns from at most so many frames, spread evenly over the speech. */
const TRAINING_FRAMES = 20_000;
/** Frames that move a component halfway from the background's mean to a voice's own. */
const RELEVANCE = 40;

/** A voice as the background model with its means adapted (MAP), and the sums behind that, which add up. */
export interface VoiceModel {
  readonly frames: number;
  readonly counts: Float32Array;
  readonly offsets: Float32Array;
  /** How far each mean moves, in standard deviations, and half the squared length of each component's move. */
  readonly shifts: Float32Array;
  readonly strains: Float32Array;
  readonly logWeights: Float32Array;
}

/** A model of everyone in the recording. */
export function fitBackground(speech: readonly Run[], cepstra: Cepstra): Mixture {
  const spacing = Math.ceil(totalFrames(speech) / TRAINING_FRAMES);
  const sample: Run[] = [];
  let seen = 0;
  for (const { from, to } of speech) {
    for (let frame = from; frame < to; frame++) if (seen++ % spacing === 0) sample.push({ from: frame, to: frame + 1 });
  }
  return fitMixture(cepstra.rows(sample), COMPONENTS);
}

export function adapt(background: Mixture, rows: Rows): VoiceModel {
  const { counts, offsets } = mixtureSums(background, rows);
  return fromSums(counts, offsets);
}

export function poolVoices(first: VoiceModel, second: VoiceModel): VoiceModel {
  return fromSums(
    first.counts.map((count, at) => count + second.counts[at]),
    first.offsets.map((offset, at) => offset + second.offsets[at]),
  );
}

/** The log likelihood that a frame loses, on average, when each voice's speech is heard with the other's model. */
export function crossLikelihoodLoss(first: VoiceModel, second: VoiceModel): number {
  const width = first.shifts.length / first.counts.length;
  let loss = 0;
  for (let component = 0, at = 0; component < first.counts.length; component++) {
    let distance = 0;
    for (let column = 0; column < width; column++, at++) distance += (first.shifts[at] - second.shifts[at]) ** 2;
    const firstShare = first.counts[component] / first.frames;
    const secondShare = second.counts[component] / second.frames;
    loss += ((firstShare + secondShare) * distance) / 2;
    loss += (firstShare - secondShare) * (first.logWeights[component] - second.logWeights[component]);
  }
  return loss;
}

/** The direction in which a voice departs from the background. It means nothing beside another recording's. */
export function supervector({ shifts }: VoiceModel): Float32Array {
  return unit(shifts);
}

function fromSums(counts: Float32Array, offsets: Float32Array): VoiceModel {
  const width = offsets.length / counts.length;
  const shifts = new Float32Array(offsets.length);
  const strains = new Float32Array(counts.length);
  let frames = 0;
  for (let component = 0, at = 0; component < counts.length; component++) {
    frames += counts[component];
    for (let column = 0; column < width; column++, at++) {
      shifts[at] = offsets[at] / (counts[component] + RELEVANCE);
      strains[component] += shifts[at] ** 2 / 2;
    }
  }
  const logWeights = counts.map((count) => Math.log((count + RELEVANCE) / (frames + RELEVANCE * counts.length)));
  return { frames, counts, offsets, shifts, strains, logWeights };
}

/** For each row and voice, the log likelihood, less a constant for the row. The background says which components apply. */
export function scoreFrames(background: Mixture, voices: readonly VoiceModel[], rows: Rows): Rows {
  const { width, means, scales } = background;
  const data = new Float32Array(rowCount(rows) * voices.length);
  const shares = new Float64Array(background.logPeaks.length);
  const offsets = new Float32Array(width);
  for (let row = 0, count = rowCount(rows); row < count; row++) {
    responsibilities(background, rows, row, shares);
    for (let component = 0; component < shares.length; component++) {
      if (shares[component] < NEGLIGIBLE) continue;
      const start = component * width;
      for (let column = 0; column < width; column++) {
        offsets[column] = (rows.data[row * width + column] - means[start + column]) * scales[start + column];
      }
      for (let voice = 0; voice < voices.length; voice++) {
        const { shifts, strains, logWeights } = voices[voice];
        let score = logWeights[component] - strains[component];
        for (let column = 0; column < width; column++) score += offsets[column] * shifts[start + column];
        data[row * voices.length + voice] += shares[component] * score;
      }
    }
  }
  return { data, width: voices.length };
}
