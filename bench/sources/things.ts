import { join } from 'node:path';
import { findSources } from '#app/analysers/sources/find-sources.ts';
import { maskedFrames, type MaskedFrame } from '#app/analysers/sources/masked-frames.ts';
import type { Scene } from '#app/analysers/sources/scene.ts';
import {
  beats,
  GREEN,
  isOn,
  mallet,
  muted,
  pendulum,
  RED,
  shaker,
  toyScene,
} from '#app/analysers/sources/toys.fixture.ts';
import { span, toSeconds } from '#app/annotation/time.ts';
import { reported, type Figure } from '../figure.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words } from '../media/make.ts';
import { CORPUS } from './panes.ts';
import { sceneOf } from './stagings.ts';
import { percent } from './talkers.ts';

const [TOY_SCENES, TOY_SECONDS] = [8, 4];
/** The amplitude above which a toy is heard. */
const AUDIBLE = 0.03;

async function* extracted(scene: Scene): AsyncGenerator<MaskedFrame> {
  const whole = span(0, scene.picture.duration);
  yield* maskedFrames(scene, { activities: await findSources(scene, whole), strokes: [] }, whole);
}

/** Sources that are no faces, each beside something that moves and is not heard. */
export async function measureThings(seed: number): Promise<Figure[]> {
  const [sides, overlaps]: number[][] = [[], []];
  for (let index = 0; index < TOY_SCENES; index++) {
    const [home, away] = (index & 1 ? [0.25, 0.75] : [0.75, 0.25]).map((x) => ({ x, y: 0.55 }));
    const play = (at: typeof home, colour: number[], own: number): ReturnType<typeof shaker> =>
      (index & 2 ? mallet : shaker)(at, colour, beats(seed + own, 0.4 + 0.2 * (own % 2), TOY_SECONDS - 0.4, 0.4, 1));
    const source = play(home, RED, 2 * index);
    const rival = index & 4 ? muted(play(away, RED, 2 * index + 1)) : pendulum(away, GREEN, 0.6 + 0.2 * index);
    let [own, all, both, either] = [0, 0, 0, 0];
    for await (const { begin, mask, cutOut } of extracted(toyScene([source, rival], TOY_SECONDS))) {
      const [centre, isHeard] = [source.placeAt(toSeconds(begin)), source.amplitudeAt(toSeconds(begin)) > AUDIBLE];
      for (let pixel = 0; pixel < mask.length; pixel++) {
        const [x, y] = [
          ((pixel % cutOut.width) + 0.5) / cutOut.width,
          (Math.floor(pixel / cutOut.width) + 0.5) / cutOut.height,
        ];
        const [isMasked, isSource] = [mask[pixel] > 0, isOn(centre, x, y)];
        all += Number(isMasked);
        own += Number(isMasked && x < 0.5 === home.x < 0.5);
        both += Number(isHeard && isMasked && isSource);
        either += Number(isHeard && (isMasked || isSource));
      }
    }
    sides.push(own / all || 0);
    overlaps.push(both / either);
  }
  return [
    reported(
      `drawn shakers and mallets: of ${TOY_SCENES}, those with 90% of the mask on their side (%)`,
      percent(sides.map((share) => share >= 0.9)),
    ),
    reported('drawn shakers and mallets: overlap of mask and thing while it sounds (IoU, %)', percent(overlaps)),
    reported('a violin beside an unheard talker: of the mask on its side (%)', await violinShare()),
  ];
}

async function violinShare(): Promise<number> {
  const graph = '[0:v]fps=25,scale=432:288[a];[1:v]fps=25,crop=ih*1.5:ih,scale=432:288[b];[a][b]hstack';
  const folder = await kept('sources/violin', (into) => {
    const inputs = ['footage/violin.mp4', 'talkers/wild/w6/00018.mp4'].flatMap((file) => ['-i', join(CORPUS, file)]);
    ffmpeg([
      ...inputs,
      '-filter_complex',
      graph,
      ...words('-map 0:a -t 10 -c:v libx264 -preset superfast'),
      join(into, 'clip.mp4'),
    ]);
  });
  let [own, all] = [0, 0];
  for await (const { mask, cutOut } of extracted(await sceneOf(join(folder, 'clip.mp4')))) {
    for (let pixel = 0; pixel < mask.length; pixel++) {
      all += mask[pixel];
      if (pixel % cutOut.width < cutOut.width / 2) own += mask[pixel];
    }
  }
  return (100 * own) / all || 0;
}
