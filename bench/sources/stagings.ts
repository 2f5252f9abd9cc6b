import { hash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import type { Scene } from '#app/analysers/sources/scene.ts';
import { fromSeconds, span } from '#app/annotation/time.ts';
import { seeded, shuffled } from '#app/learning/random.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openScene } from '#main/sources/scene.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words } from '../media/make.ts';
import type { Pane } from './panes.ts';

export interface Part extends Pane {
  readonly isHeard: boolean;
}

/** One row of panes after another. Everyone moves their lips. */
export type Staging = readonly (readonly Part[])[];

const heard = (pane: Pane, isHeard: boolean = true): Part => ({ ...pane, isHeard });
/** Talkers from the studio stand beside each other, and so do the rest, so that neither backdrop nor size tells. */
const areAlike = (first: Pane, second: Pane): boolean =>
  first.talker !== second.talker && first.talker[0] === second.talker[0];

/** Each pane heard beside `rivals` others that are not, by turns on the left and on the right. */
export function oneHeard(panes: readonly Pane[], rivals: number): Staging[] {
  const random = seeded(1);
  return panes
    .flatMap((pane) =>
      shuffled(
        panes.filter((other) => areAlike(pane, other)),
        random,
      )
        .slice(0, rivals)
        .map((rival) => [heard(pane), heard(rival, false)]),
    )
    .map((row, index) => [index % 2 ? row.reverse() : row]);
}

/** Each pane beside another, with both heard. */
export function bothHeard(panes: readonly Pane[]): Staging[] {
  return oneHeard(panes, 1).map((staging) => staging.map((row) => row.map((pane) => heard(pane))));
}

/** Two talkers for `rows` panes each. `hears` says whether a side is heard in a row. */
export function duets(panes: readonly Pane[], rows: number, hears: (row: number, side: number) => boolean): Staging[] {
  const talkers = [...Map.groupBy(panes, ({ talker }) => talker).values()].filter(({ length }) => length >= rows);
  return talkers.flatMap((left, index) => {
    const right = [...talkers.slice(index + 1), ...talkers].find((other) => areAlike(left[0], other[0]));
    return right
      ? [Array.from({ length: rows }, (_, row) => [left, right].map((own, side) => heard(own[row], hears(row, side))))]
      : [];
  });
}

/** As H.264 and AAC.  Voices are mixed at the levels at which they were recorded. */
export async function filmed(staging: Staging): Promise<string> {
  const parts = staging.flat();
  const columns = staging[0].length;
  const rows = staging.map((row, index) => {
    const inputs = (kind: string): string[] => row.map((_, side) => `[${index * columns + side}:${kind}]`);
    const voices = inputs('a').map(
      (input, side) => `${input}${row[side].isHeard ? 'anull' : 'volume=0'}[a${index}_${side}];`,
    );
    const picture = `${inputs('v').join('')}${columns > 1 ? 'hstack' : 'null'}[v${index}];`;
    return `${picture}${voices.join('')}${row.map((_, side) => `[a${index}_${side}]`).join('')}amix=inputs=${columns}:normalize=0[a${index}];`;
  });
  const graph = `${rows.join('')}${staging.map((_, index) => `[v${index}][a${index}]`).join('')}concat=n=${staging.length}:a=1`;
  const name = hash('sha256', graph + parts.map(({ path }) => basename(dirname(path))).join()).slice(0, 12);
  const folder = await kept(`sources/clips/${name}`, (into) => {
    const inputs = parts.flatMap(({ path }) => ['-i', path]);
    ffmpeg([
      ...inputs,
      '-filter_complex',
      graph,
      ...words('-c:v libx264 -preset superfast -crf 23 -c:a aac'),
      join(into, 'clip.mp4'),
    ]);
  });
  return join(folder, 'clip.mp4');
}

/** With its sound `delay` seconds late. */
export async function sceneOf(path: string, delay: number = 0): Promise<Scene> {
  const scene = openScene({ media: await probeMedia(path), stream: 0, channel: null });
  return { ...scene, hear: ({ begin, end }) => scene.hear(span(begin - fromSeconds(delay), end - fromSeconds(delay))) };
}
