import { squaredDistance } from '../../learning/vectors.ts';
import { viterbi } from '../../learning/viterbi.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';

/** A jump to another place in the album costs as much as this many frames of a mouth that does not move at all. */
const JUMP_COST = 0.3;

/**
 * For each row of `wanted`, the real mouth to show: near to it, and as often as possible the one that really came next.
 * A state of the search is a lag between the album and the video, so to stay in it is to play the album on.
 */
export function selectMouths(shapes: Rows, wanted: Rows): Int32Array {
  const [count, { width, data }] = [rowCount(shapes), shapes];
  const jump = (JUMP_COST * data.reduce((sum, value) => sum + value ** 2, 0)) / count;
  const emit = (frame: number, scores: Float64Array): void => {
    for (let lag = 0; lag < count; lag++) {
      scores[lag] = -squaredDistance(
        data,
        ((lag + frame) % count) * width,
        wanted.data,
        frame * width,
        width,
        Infinity,
      );
    }
  };
  return viterbi(rowCount(wanted), count, emit, () => jump).map((lag, frame) => (lag + frame) % count);
}
