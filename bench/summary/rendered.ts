import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { atMost, reported, type Figure } from '../figure.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words } from '../media/make.ts';
import { CASTLINE, timed } from '../timed.ts';

// What is rendered is read back by the ffmpeg and ffprobe commands, and not by Castline's own readers.

const RATIOS = [0.5, 0.3, 0.2];
/** Neither of these rates divides the other, nor the curves' own. */
const [FRAME_RATE, SOUND_RATE] = [30_000 / 1001, 44_100];
/** The marked recording flashes and beeps for so many frames in every so many. */
const [MARKED_SECONDS, MARK_FRAMES, MARK_PERIOD] = [300, 6, 211];

function probe(file: string, entries: string, ...more: string[]): number[] {
  const text = outputOf('ffprobe', ['-v', 'error', ...more, '-show_entries', entries, '-of', 'csv=p=0', file]);
  return text.split('\n').filter(Boolean).map(Number.parseFloat);
}

async function eachSummary<Result>(
  file: string,
  measure: (summary: string, ratio: number) => Result,
): Promise<Result[]> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-bench-'));
  const results: Result[] = [];
  for (const ratio of RATIOS) {
    await timed(scratch.path, ...CASTLINE, 'summarise', file, '--ratio', `${ratio}`, '-o', 'summary.mp4');
    results.push(measure(join(scratch.path, 'summary.mp4'), ratio));
  }
  return results;
}

function lengthError(file: string, summary: string, ratio: number): number {
  return 100 * Math.abs(probe(summary, 'format=duration')[0] / probe(file, 'format=duration')[0] / ratio - 1);
}

export async function measureLengths(files: readonly string[]): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const file of files) {
    const errors = await eachSummary(file, (summary, ratio) => lengthError(file, summary, ratio));
    figures.push(
      ...errors.map((error, n) => atMost(`${basename(file)} at ${RATIOS[n]}, error in length (%)`, error, 3)),
    );
  }
  return figures;
}

async function markedRecording(): Promise<string> {
  const folder = await kept('summary/marked', (into) => {
    const flash = `color=black:160x120:30000/1001,drawbox=c=white:t=fill:enable='lt(mod(n,${MARK_PERIOD}),${MARK_FRAMES})'`;
    const beep = `aevalsrc='0.5*sin(2000*PI*t)*lt(mod(t*${FRAME_RATE},${MARK_PERIOD}),${MARK_FRAMES})':s=${SOUND_RATE}`;
    const output = words(`-t ${MARKED_SECONDS} -preset veryfast -aac_coder fast`);
    ffmpeg(['-f', 'lavfi', '-i', flash, '-f', 'lavfi', '-i', beep, ...output, join(into, 'marked.mp4')]);
  });
  return join(folder, 'marked.mp4');
}

/** When each flash and each beep begins, in seconds. Both count from half their strength, so a fade treats them alike. */
function marksOf(file: string): { flashes: number[]; beeps: number[] } {
  const times = probe(file, 'packet=pts_time', '-select_streams', 'v').sort((first, second) => first - second);
  const levels = ffmpeg(['-i', file, ...words('-vf scale=1:1 -fps_mode passthrough -pix_fmt gray -f rawvideo -')]);
  const flashes = times.filter((_, frame) => levels[frame] > 128 && !(levels[frame - 1] > 128));
  const bytes = ffmpeg(['-i', file, ...words(`-af aresample=${SAMPLE_RATE}:first_pts=0 -f f32le -`)]);
  const beeps: number[] = [];
  new Float32Array(new Uint8Array(bytes).buffer).forEach((sample, n) => {
    if (Math.abs(sample) > 0.25 && !(n / SAMPLE_RATE < beeps.at(-1)! + 0.3)) beeps.push(n / SAMPLE_RATE);
  });
  return { flashes, beeps };
}

export async function measureSync(): Promise<Figure[]> {
  const file = await markedRecording();
  const figures = await eachSummary(file, (summary, ratio) => {
    const { flashes, beeps } = marksOf(summary);
    const apart = flashes.map((flash) => Math.min(...beeps.map((beep) => Math.abs(beep - flash))));
    const [picture, sound] = probe(summary, 'stream=duration');
    return [
      atMost(`marked.mp4 at ${ratio}, error in length (%)`, lengthError(file, summary, ratio), 3),
      reported(`marked.mp4 at ${ratio}, flashes kept`, flashes.length),
      atMost(`marked.mp4 at ${ratio}, worst flash from its beep (frames)`, Math.max(...apart) * FRAME_RATE, 1),
      atMost(
        `marked.mp4 at ${ratio}, end of picture from end of sound (frames)`,
        Math.abs(picture - sound) * FRAME_RATE,
        1,
      ),
    ];
  });
  return figures.flat();
}
