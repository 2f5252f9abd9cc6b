import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { minimumCut, type GridGraph } from '#app/learning/grid-cut.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { atLeast, atMost, reported, type Figure } from '../figure.ts';
import { ffmpeg, words } from '../media/make.ts';
import { pythonWith } from '../python.ts';
import { CASTLINE, timed } from '../timed.ts';
import { PANE, type Pane } from './panes.ts';
import { filmed } from './stagings.ts';

/** The short clip has this many panes, and the long one is the same so many times over. */
const [PANES, REPEATS] = [8, 4];

/** The whole command, from its start until both files are written. */
export async function measureCommand(panes: readonly Pane[]): Promise<Figure[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'castline-'));
  const short = await filmed(panes.slice(0, PANES).map((pane) => [{ ...pane, isHeard: true }]));
  ffmpeg(['-stream_loop', `${REPEATS - 1}`, '-i', short, ...words('-c copy'), join(folder.path, 'long.mp4')]);
  const outputs = words('-o cut-out.mp4 --mask mask.mkv');
  const once = await timed(folder.path, ...CASTLINE, 'extract', short, ...outputs);
  const repeated = await timed(folder.path, ...CASTLINE, 'extract', 'long.mp4', ...outputs);
  const seconds = PANES * PANE.seconds;
  return [
    atLeast(`extracting ${seconds} s at 360×288, times real time, by the processor's time`, seconds / once.cpu, 1),
    reported('the same by the clock', seconds / once.wall),
    reported(
      `extracting ${REPEATS * seconds} s, times real time, by the processor's time`,
      (REPEATS * seconds) / repeated.cpu,
    ),
    reported(`memory for ${seconds} s (MB)`, once.megabytes),
    reported(`memory for ${REPEATS * seconds} s (MB)`, repeated.megabytes),
  ];
}

export async function measureMaxFlow(graphs: readonly GridGraph[]): Promise<Figure[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'castline-'));
  const [python, file] = [await pythonWith('PyMaxflow==1.3.2'), join(folder.path, 'graph')];
  const total = { voxels: 0, ours: 0, building: 0, cutting: 0, unequal: 0 };
  for (const graph of graphs) {
    const { width, height, depth, terminals, links } = graph;
    writeFileSync(
      file,
      Buffer.concat([Int32Array.of(width, height, depth), terminals, links].map(({ buffer }) => Buffer.from(buffer))),
    );
    const [flow, building, cutting] = outputOf(python, [join(import.meta.dirname, 'pymaxflow_cut.py'), file])
      .split(' ')
      .map(Number);
    const began = process.cpuUsage();
    const cut = minimumCut(graph);
    const { user, system } = process.cpuUsage(began);
    total.ours += (user + system) / 1e6;
    total.voxels += terminals.length;
    total.building += building;
    total.cutting += cutting;
    total.unequal += Number(cut.flow !== flow);
  }
  return [
    atMost(`of ${graphs.length} graphs, those whose cut differs in value from PyMaxflow's`, total.unequal, 0),
    reported('their voxels (millions)', total.voxels / 1e6),
    reported('building and cutting them, processor time (s)', total.ours),
    reported('PyMaxflow, the same (s)', total.building + total.cutting),
    reported('PyMaxflow, cutting alone (s)', total.cutting),
    atLeast('max-flow, times as fast as PyMaxflow', (total.building + total.cutting) / total.ours, 2),
  ];
}
