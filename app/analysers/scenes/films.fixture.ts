import { fromSeconds, span } from '../../annotation/time.ts';
import { paint } from '../faces/pictures.fixture.ts';

const FRAME = 0.1;
const wave = (place) => 128 + 90 * Math.sin(place);
const stripes = (place, seed) => wave(40 * place + 3 * Math.sin(7 * place + seed) + 2 * seed);
const tinted = (level, seed) => [0, 1, 2].map((channel) => level * (0.7 + 0.3 * Math.sin(seed * 2.4 + channel * 2)));

/** The colour at a place from 0 to 1 and a time in the shot. The seed changes the tint, the spacing and the phase. */
export const LOOKS = {
  bars: (seed) => (x) => tinted(stripes(x, seed), seed),
  bands: (seed) => (_, y) => tinted(stripes(y, seed), seed),
  checks: (seed) => (x, y) => tinted((wave(x * 50 + seed) * wave(y * 40 + seed)) / 200, seed),
};

/** A source from shots of `{ seconds, look, label }`. A null label is background, and none is time that nobody checked. */
export function film(shots, frameSeconds = FRAME) {
  let reached = 0;
  const placed = shots.map((shot, index) => ({
    ...shot,
    group: `${index}`,
    ...span(reached, (reached += fromSeconds(shot.seconds))),
  }));
  const opened = [];
  const step = fromSeconds(frameSeconds);
  async function* frames(from = 0) {
    opened.push(from);
    for (let begin = from - (from % step); begin < reached; begin += step) {
      const shot = placed.find(({ end }) => begin < end);
      const draw = ({ width, height, data }) =>
        data.set(paint(width, height, (x, y) => shot.look(x / width, y / height, begin / 1e6)).data);
      yield { ...span(begin, begin + step), draw };
    }
  }
  return {
    name: 'film.mp4',
    duration: reached,
    picture: () => ({ duration: reached, width: 160, height: 120, frames }),
    examples: placed.filter(({ label }) => label),
    background: placed.filter(({ label }) => label === null),
    ratings: [],
    traces: [],
    /** The times from which its frames were asked for. */
    opened,
  };
}
