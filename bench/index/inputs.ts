import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Failure, messageOf } from '#app/failure.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { kept } from '../kept.ts';

const SHARED = join(import.meta.dirname, '../../../shared');
export const hasCorpus = existsSync(join(SHARED, 'corpus'));

export const STUDIO = join(SHARED, 'corpus/programmes/studio.mpg');
export const WILD = join(SHARED, 'corpus/programmes/wild.mp4');

/** 46,464 frames of MPEG-1 at 352×288, the size of the published test. */
export function game(): Promise<string> {
  return programme('game.mpg', 'studio', { seed: 907, seconds: 1858.56, size: '352x288' });
}

export function fullHd(): Promise<string> {
  return programme('hd.mp4', 'wild', { seed: 908, seconds: 90, size: '1920x1080' });
}

/** An MPEG program stream, copied end to end. */
export async function repeated(file: string, times: number): Promise<string> {
  const { name, ext } = parse(file);
  const joined = `${name}-${times}-times`;
  const folder = await kept(joined, (into) => {
    const bytes = readFileSync(file);
    for (let copy = 0; copy < times; copy++) writeFileSync(join(into, joined + ext), bytes, { flag: 'a' });
  });
  return join(folder, joined + ext);
}

/** The ground truth beside a programme, such as its `faces.csv`. */
export function truthOf(file: string, suffix: string): string {
  const { dir, name } = parse(file);
  return join(dir, `${name}.${suffix}`);
}

export async function programme(
  file: string,
  cast: string,
  recipe: { seed: number; seconds: number; size: string },
): Promise<string> {
  const folder = await kept(`${parse(file).name}-${recipe.seed}`, (into) => {
    const paths = [join(SHARED, 'tools/make-programme.mjs'), join(SHARED, `corpus/talkers/${cast}.json`)];
    const options = Object.entries(recipe).map(([name, value]) => `--${name}=${value}`);
    try {
      outputOf(process.execPath, [...paths, join(into, file), ...options]);
    } catch (error) {
      throw new Failure(`${file} could not be made: ${messageOf(error)}`);
    }
  });
  return join(folder, file);
}
