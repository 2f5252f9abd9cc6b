import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Box } from '#app/annotation/box.ts';
import type { Media } from '#app/annotation/recording.ts';
import { loadFrameTimes } from '#main/media/frame-times.ts';
import { probeMedia } from '#main/media/probe.ts';
import { outputOf } from '../../scripts/output-of.ts';
import type { Copy } from './copies.ts';

const COMMAND = join(import.meta.dirname, '../../main/cli/launch.js');

/** Times are in seconds, from the end of any lead. */
export interface Row {
  readonly track: string;
  readonly begin: number;
  readonly end: number;
  readonly label: string;
}

export interface TimedBox extends Box {
  readonly time: number;
}

/** What the command wrote for one copy. */
export interface Exports {
  readonly media: Media;
  readonly project: string;
  /** From the CSV, and from the RTTM as the track "rttm". */
  readonly rows: readonly Row[];
  readonly ava: readonly TimedBox[];
  readonly mot: readonly TimedBox[];
  readonly clips: readonly { begin: number; path: string }[];
}

/** Analyses a file and exports it in every form, as a user of the command would. */
export async function analyseAndExport({ sound, lead = 0 }: Copy, path: string, folder: string): Promise<Exports> {
  const project = join(folder, 'p.castline');
  const castline = (...args: string[]): string => outputOf(process.execPath, [COMMAND, ...args], folder);
  function exported(name: string, ...options: string[]): string {
    castline('export', project, '-o', name, ...options);
    return readFileSync(join(folder, name, name === 'clips' ? 'manifest.csv' : ''), 'utf8');
  }
  const table = (text: string): Record<string, string>[] => parse(text, { columns: true, bom: true });
  const numbers = (text: string): number[][] => parse(text).map((cells: string[]) => cells.map(Number));

  castline('analyse', path, '-p', project, ...(sound ? ['--sound-stream', `${sound}`] : []));
  const media = await probeMedia(path);
  const rows = table(exported('all.csv')).map(({ track, begin, end, label }) => ({
    track,
    begin: +begin - lead,
    end: +end - lead,
    label,
  }));
  for (const [, , , begin, length, , , label] of parse(exported('voices.rttm'), { delimiter: ' ' })) {
    rows.push({ track: 'rttm', begin: +begin - lead, end: +begin + +length - lead, label });
  }
  const clips = table(exported('clips', '--format', 'clips', '--track', 'voices')).map(({ begin, file }) => ({
    begin: +begin - lead,
    path: join(folder, 'clips', file),
  }));
  if (!media.picture) return { media, project, rows, clips, ava: [], mot: [] };

  const { width: across, height: down } = media.picture;
  const frames = await loadFrameTimes(media);
  const ava = numbers(exported('ava.csv', '--format', 'ava')).map(([, time, x, y, right, bottom]) => ({
    time: time - lead,
    x,
    y,
    width: right - x,
    height: bottom - y,
  }));
  const mot = numbers(exported('mot.txt', '--format', 'mot')).map(([frame, , left, top, width, height]) => ({
    time: frames[frame - 1] / 1e6 - lead,
    x: (left - 1) / across,
    y: (top - 1) / down,
    width: width / across,
    height: height / down,
  }));
  return { media, project, rows, clips, ava, mot };
}
