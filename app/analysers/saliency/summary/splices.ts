import { lengthOf, toSeconds, type Span } from '../../../annotation/time.ts';

/** The published L, in microseconds: how long one piece takes to fade into the next. */
export const OVERLAP = 400_000;

/**
 * A piece in its place in the summary. A fade is centred on its cut, and draws on what lies just beyond each piece,
 * so the summary is exactly as long as its pieces.
 *
 *     first    |---------------|- -
 *     second                - -|---------------|
 *                           <fade>
 */
export interface Splice extends Span {
  /** Where it begins in the summary. */
  readonly at: number;
  /** Half the length of the fade at its begin, and at its end. */
  readonly fadeIn: number;
  readonly fadeOut: number;
}

/** `pieces` are in order and do not touch. */
export function splicesOf(pieces: readonly Span[]): Splice[] {
  const halfFade = (next: number): number =>
    pieces[next - 1] && pieces[next] ? Math.min(OVERLAP, lengthOf(pieces[next - 1]), lengthOf(pieces[next])) / 2 : 0;
  let end = 0;
  return pieces.map((piece, index) => {
    const at = (end += lengthOf(piece)) - lengthOf(piece);
    return { begin: piece.begin, end: piece.end, at, fadeIn: halfFade(index), fadeOut: halfFade(index + 1) };
  });
}

/** The neighbour that shows through at a time in a piece: which it is, its own time then, and its share of the mix. */
export function fadeAt(
  splices: readonly Splice[],
  index: number,
  time: number,
): { readonly index: number; readonly time: number; readonly share: number } | null {
  const { begin, end, fadeIn, fadeOut } = splices[index];
  if (time - begin < fadeIn) {
    return { index: index - 1, time: splices[index - 1].end + time - begin, share: (1 - (time - begin) / fadeIn) / 2 };
  }
  if (end - time < fadeOut) {
    return { index: index + 1, time: splices[index + 1].begin + time - end, share: (1 - (end - time) / fadeOut) / 2 };
  }
  return null;
}

const SILENCE_SAMPLES = 16_384;

/** The summary's sound, interleaved. `read` gives the recording's from a sample on, in chunks that may be changed. */
export function* overlapAdd(
  splices: readonly Splice[],
  { sampleRate, channels }: { readonly sampleRate: number; readonly channels: number },
  read: (first: number) => Iterable<Float32Array>,
): Generator<Float32Array> {
  const samplesIn = (time: number): number => toSeconds(time * sampleRate);
  let fading = new Float32Array();
  for (const splice of splices) {
    // Counted on the summary's clock, so that rounding cannot add up.
    const [first, last] = [splice.at, splice.at + lengthOf(splice)].map((time) => Math.round(samplesIn(time)));
    const [lead, trail] = [splice.fadeIn, splice.fadeOut].map((time) => Math.max(0, Math.ceil(samplesIn(time)) - 1));
    const tail = new Float32Array(2 * trail * channels);
    const body = (lead + last - first - trail) * channels;
    let done = 0;
    for (const chunk of exactly(read(Math.round(samplesIn(splice.begin)) - lead), body + tail.length, channels)) {
      for (let at = done; at < Math.min(fading.length, done + chunk.length); at++) {
        const share = (Math.floor(at / channels) + 0.5) / (2 * lead);
        chunk[at - done] = share * chunk[at - done] + (1 - share) * fading[at];
      }
      const own = Math.max(0, Math.min(chunk.length, body - done));
      if (own < chunk.length) tail.set(chunk.subarray(own), done + own - body);
      if (own > 0) yield chunk.subarray(0, own);
      done += chunk.length;
    }
    fading = tail;
  }
}

/** So many values, with silence where the sound ends before the picture. */
function* exactly(chunks: Iterable<Float32Array>, count: number, channels: number): Generator<Float32Array> {
  let left = count;
  for (const chunk of chunks) {
    yield chunk.subarray(0, left);
    if ((left -= chunk.length) <= 0) return;
  }
  for (; left > 0; left -= SILENCE_SAMPLES * channels)
    yield new Float32Array(Math.min(left, SILENCE_SAMPLES * channels));
}
