import type { Labelled } from '../../annotation/segment.ts';
import { fromSeconds, span, type Span } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { mixInto } from '../../signal/image.ts';
import { rowCount, type Rows } from '../../signal/rows.ts';
import type { Size } from '../faces/areas.ts';
import type { RgbImage } from '../inputs.ts';
import { atSteadyRate } from '../lips/mouth-rows.ts';
import { isSilence, pronounce, type Lexicon } from '../words/pronunciations.ts';
import { jawView, type Album } from './album.ts';
import { markSynthetic } from './mark.ts';
import type { HeadModel } from './model.ts';
import { trajectoryOf } from './motion.ts';
import { FRAME_LENGTH, phoneBeats, STEPS_PER_FRAME, withPauses, wordBeats } from './script.ts';
import { selectMouths } from './selection.ts';
import { inTurn } from './sentences.ts';
import { stitcher } from './stitch.ts';

const LONGEST_MINUTES = 30;
/** A trajectory keeps about 60% of the real variance, so mouths are sought this much further from their mean. */
const RANGE = 1.3;
/** On either side of a jump, this share of the picture is what the other side's sentence showed then. */
const DISSOLVE = 1 / 3;

/** The mouth's components at each step, for timed words or phones that end within `duration`. */
export async function planSpeech(
  model: HeadModel,
  labelled: readonly Labelled[],
  duration: number,
  own?: Lexicon,
): Promise<Rows> {
  if (duration > fromSeconds(60 * LONGEST_MINUTES))
    throw new Failure(`A talking head speaks for at most ${LONGEST_MINUTES} minutes at a time.`);
  const said = inTurn(labelled.filter((each) => !isSilence(each)));
  if (said.length === 0) throw new Failure('There are no timed words or phones to speak.');
  const known = new Map([...model.lexicon, ...(own ?? [])]);
  const beats =
    phoneBeats(said) ??
    wordBeats(
      said,
      await pronounce(
        said.map(({ label }) => label),
        known,
      ),
    );
  return trajectoryOf(model.motion, withPauses(beats, Math.ceil(duration / FRAME_LENGTH) * FRAME_LENGTH));
}

/** The video of a trajectory, marked as synthetic. One image is reused for every frame. */
export function* film(
  album: Album,
  trajectory: Rows,
  unpack: (image: string, size: Size) => RgbImage,
): Generator<Span & { readonly image: RgbImage }> {
  const steps = {
    times: Float64Array.from({ length: rowCount(trajectory) }, (_, step) => step + 0.5),
    rows: trajectory,
  };
  const wanted = atSteadyRate(steps, STEPS_PER_FRAME / 2, STEPS_PER_FRAME, rowCount(trajectory) / STEPS_PER_FRAME);
  const chosen = selectMouths(album.shapes, { ...wanted, data: wanted.data.map((value) => RANGE * value) });
  const [view, starts] = [jawView(album.detail), new Set([...album.starts, album.mouths.length])];
  const face = unpack(album.face.image, album.face);
  const stitch = stitcher(face, album.face.pose, view);
  const image = { ...face, data: face.data.slice() };
  for (const [frame, place] of chosen.entries()) {
    const mouth = unpack(album.mouths[place], view);
    for (const way of [-1, 1]) {
      const neighbour = chosen[frame + way] ?? place + way;
      const carriedOn = starts.has(neighbour + Math.max(0, -way)) ? neighbour : neighbour - way;
      if (carriedOn !== place && carriedOn in album.mouths)
        mixInto(mouth, unpack(album.mouths[carriedOn], view), DISSOLVE);
    }
    stitch(mouth, image);
    markSynthetic(image);
    yield { ...span(frame * FRAME_LENGTH, (frame + 1) * FRAME_LENGTH), image };
  }
}
