import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { span } from '#app/annotation/time.ts';
import { eaf } from '#app/formats/eaf/eaf.ts';
import { readAnnotations } from '#main/exchange/read-index.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { atLeast, atMost, type Figure, percentile, reported } from '../figure.ts';
import { pythonWith } from '../python.ts';

const SEGMENTS = 100_000;
const TIERS = 5;
const RUNS = 5;

const PYMPI = `
import sys, time, pympi
for run in range(${RUNS}):
    start = time.process_time()
    eaf = pympi.Eaf(sys.argv[1], suppress_version_warning=True)
    count = sum(len(eaf.get_annotation_data_for_tier(tier)) for tier in eaf.get_tier_names())
    print(time.process_time() - start)
    assert count == ${SEGMENTS}
    del eaf`;

/** From a file on disk to timed segments, on both sides: the median CPU time of five runs, without starting up. */
export async function measureEaf(): Promise<Figure[]> {
  const python = await pythonWith('pympi-ling==1.71');
  const folder = mkdtempSync(join(tmpdir(), 'castline-'));
  try {
    const [small, large] = [SEGMENTS / 10, SEGMENTS].map((count) => transcript(folder, count));
    const ours = await secondsToRead(large, SEGMENTS);
    const tenth = await secondsToRead(small, SEGMENTS / 10);
    const peer = percentile(outputOf(python, ['-c', PYMPI, large]).trim().split('\n').map(Number), 50);
    return [
      reported('Reading a 100,000-segment EAF, CPU s', ours),
      reported('The same in pympi, CPU s', peer),
      atLeast('Reading EAF, times as fast as pympi', peer / ours, 2),
      atMost('Reading ten times the EAF, times as long', ours / tenth, 12),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function transcript(folder: string, count: number): string {
  const tracks = Array.from({ length: TIERS }, (_, tier) => ({
    name: `speaker ${tier + 1}`,
    segments: Array.from({ length: count / TIERS }, (_each, n) => {
      const begin = (n * TIERS + tier) * 400_000;
      return { ...span(begin, begin + 900_000 + (n % 7) * 100_000), label: `phrase ${n}, as it was said in the café` };
    }),
  }));
  const path = join(folder, `${count}.eaf`);
  writeFileSync(path, eaf.write([{ id: 'talk', tracks }], path).text);
  return path;
}

async function secondsToRead(path: string, count: number): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) {
    const start = process.cpuUsage();
    const { recordings } = await readAnnotations(path);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1e6);
    if (recordings[0].tracks.flatMap(({ segments }) => segments).length !== count)
      throw new Error(`${path} was misread`);
  }
  return percentile(times, 50);
}
