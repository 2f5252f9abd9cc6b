import { mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atLeast, atMost, type Figure } from '../figure.ts';
import { FRAME, samplesOf, worstBoundary, worstClipLag, worstOverlap } from './compare.ts';
import { CLEAN, COPIES, type Copy } from './copies.ts';
import { analyseAndExport, type Exports } from './exports.ts';
import { makeCopy, makeMaster } from './make.ts';
import { wantedFrames, watchInPlayer } from './player.ts';

const RESULTS = join(tmpdir(), 'castline-awkward-media');
/** The overlap at which detection benchmarks count a box as found. */
const ON_THE_FACE = 0.5;
/** Grey levels. Chromium's colour management makes a small difference, and another shot a far greater one. */
const SAME_PICTURE = 8;
const SAMPLE_ASPECT = 16 / 9;

const milliseconds = (seconds: number): number => Math.round(seconds * 1000);

/** Compares awkward copies of the sample with a clean one. Given words, it takes the copies whose names hold one. */
export async function measure(chosen: readonly string[]): Promise<Figure[]> {
  process.env.CASTLINE_CACHE = join(RESULTS, 'cache');
  rmSync(process.env.CASTLINE_CACHE, { recursive: true, force: true });
  const master = await makeMaster();
  const [sound, frames] = [samplesOf(master), wantedFrames(master)];

  async function run(copy: Copy): Promise<Exports> {
    const folder = join(RESULTS, copy.name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    return analyseAndExport(copy, await makeCopy(copy, master), folder);
  }

  const clean = await run(CLEAN);
  const figures: Figure[] = [];
  for (const copy of COPIES.filter(({ name }) => chosen.length === 0 || chosen.some((word) => name.includes(word)))) {
    const found = await run(copy);
    const onTime = (what: string, seconds: number): Figure =>
      atMost(`${copy.name}: ${what}, ms`, milliseconds(seconds), milliseconds(FRAME));
    const own = [
      onTime('voices', worstBoundary(clean.rows, found.rows, ['voices', 'rttm'])),
      onTime('clips', worstClipLag(sound, found.clips)),
    ];
    if (found.media.picture) {
      const { difference, aspect, boxes } = await watchInPlayer(
        found,
        copy.lead ?? 0,
        frames,
        join(RESULTS, copy.name),
      );
      // A lead can be a shot of its own, which renumbers the rest. Faces still begin and end at the cuts.
      const seen = [...(copy.lead ? [] : ['shots']), 'faces', 'costumes'];
      own.push(
        onTime(seen.join(', '), worstBoundary(clean.rows, found.rows, seen)),
        atLeast(
          `${copy.name}: AVA and MOT boxes, IoU`,
          Math.min(worstOverlap(clean.ava, found.ava), worstOverlap(clean.ava, found.mot)),
          ON_THE_FACE,
        ),
        atLeast(`${copy.name}: player's boxes, IoU`, worstOverlap(clean.ava, boxes), ON_THE_FACE),
        atMost(`${copy.name}: player's picture, levels`, difference, SAME_PICTURE),
        atMost(`${copy.name}: player's shape, % out`, 100 * Math.abs(aspect / SAMPLE_ASPECT - 1), 1),
      );
    }
    console.error(
      `${copy.name}: ${own.map(({ value, met }) => `${+value.toFixed(2)}${met ? '' : ' (missed)'}`).join(', ')}`,
    );
    figures.push(...own);
  }
  console.error(`Projects, exports and screenshots are in ${RESULTS}.`);
  return figures;
}
