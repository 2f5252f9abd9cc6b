import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { toSeconds } from '#app/annotation/time.ts';
import { probeMedia } from '#main/media/probe.ts';
import { atLeast, reported, under, type Figure } from '../../figure.ts';
import { fullHd, STUDIO, WILD } from '../../index/inputs.ts';
import { CASTLINE, timed } from '../../timed.ts';
import { shotTypes } from './shots.ts';

const EXAMPLES = 50;
/** Fewer examples of a label are refused. */
const FEWEST = 3;

/** Whole commands, from their start to their written file. */
export async function speed(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'castline-scenes-'));
  try {
    const byLabel = Map.groupBy((await shotTypes(STUDIO)).examples, ({ label }) => label);
    const rows = [...byLabel.values()]
      .filter(({ length }) => length >= FEWEST)
      .sort((first, second) => first.length - second.length)
      .flat()
      .slice(0, EXAMPLES)
      .map(({ begin, end, label }) => [STUDIO, toSeconds(begin), toSeconds(end), label]);
    writeFileSync(join(folder, 'shots.csv'), stringify([['media', 'begin', 'end', 'label'], ...rows]));
    const teaching = await timed(folder, ...CASTLINE, 'teach', 'scenes', 'shots.csv', '-o', 'shots.model');
    const figures = [
      under(`scenes: teaching from ${rows.length} shots, s`, teaching.wall, 10),
      reported('scenes: the same, processor s', teaching.cpu),
    ];
    for (const file of [STUDIO, WILD, await fullHd()]) {
      const { duration, picture } = await probeMedia(file);
      const { wall, cpu } = await timed(
        folder,
        ...CASTLINE,
        'apply',
        'shots.model',
        file,
        '-o',
        `${picture!.height}.csv`,
      );
      const name = `scenes: applying at ${picture!.width}×${picture!.height}, × real time`;
      figures.push(
        atLeast(name, toSeconds(duration) / wall, 20),
        reported(`${name} by processor time`, toSeconds(duration) / cpu),
      );
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
