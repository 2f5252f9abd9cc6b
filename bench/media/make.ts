import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { extname, join } from 'node:path';
import { kept } from '../kept.ts';
import { SECONDS, type Copy } from './copies.ts';

const SAMPLE = join(import.meta.dirname, '../../resources/sample/quiz.mp4');

export const words = (text: string): string[] => text.split(' ').filter(Boolean);

export function ffmpeg(args: readonly string[], input?: Buffer): Buffer {
  return execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { input, maxBuffer: Infinity });
}

/** The start of the sample without further loss, and with sound at the usual rate. */
export async function makeMaster(): Promise<string> {
  const settings = words(`-t ${SECONDS} -vf setsar=1 -c:v libx264 -preset ultrafast -qp 0 -ar 48000 -c:a pcm_s16le`);
  const make = (folder: string): void => void ffmpeg(['-i', SAMPLE, ...settings, join(folder, 'master.nut')]);
  return join(await kept('media/master', make), 'master.nut');
}

export async function makeCopy(copy: Copy, master: string): Promise<string> {
  const { name, runs, rewrap } = copy;
  const digest = createHash('sha256').update(JSON.stringify(copy)).digest('hex').slice(0, 8);
  const folder = await kept(`media/${name} ${digest}`, (folder) => {
    const [path, draft] = [join(folder, name), join(folder, `draft${extname(name)}`)];
    const parts = runs.map((run) => {
      ffmpeg(['-i', master, ...words(run), draft]);
      return readFileSync(draft);
    });
    writeFileSync(draft, Buffer.concat(parts));
    if (!rewrap) return renameSync(draft, path);
    const [before, after] = rewrap.map((text) => words(text).map((word) => (word === 'MASTER' ? master : word)));
    ffmpeg([...before, '-i', draft, ...after, path]);
    rmSync(draft);
  });
  return join(folder, name);
}
