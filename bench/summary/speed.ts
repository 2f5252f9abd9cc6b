import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromSeconds, span } from '#app/annotation/time.ts';
import { srt } from '#app/formats/subtitles/srt.ts';
import { atMost, reported, type Figure } from '../figure.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words } from '../media/make.ts';
import { CASTLINE, timed } from '../timed.ts';
import { CORPUS } from './planted.ts';

const [SECONDS, CUE_SECONDS] = [600, 3];
const LINE = 'I told Walter that the old bridge would close on Monday.';

/** Real 720p footage, copied end to end as it is, with subtitles all through. */
async function longInterview(): Promise<string> {
  const folder = await kept('summary/interview', (into) => {
    const footage = join(CORPUS, 'footage/interview.mp4');
    ffmpeg([...words('-stream_loop -1 -i'), footage, ...words(`-t ${SECONDS} -c copy`), join(into, 'interview.mp4')]);
    const segments = Array.from({ length: SECONDS / CUE_SECONDS }, (_, n) => ({
      ...span(fromSeconds(n * CUE_SECONDS), fromSeconds((n + 1) * CUE_SECONDS)),
      label: LINE,
    }));
    writeFileSync(join(into, 'interview.srt'), srt.write([{ id: '', tracks: [{ name: '', segments }] }]).text);
  });
  return join(folder, 'interview.mp4');
}

/** Whole commands, with their start. The baseline decodes the picture alone. */
export async function measureSpeed(): Promise<Figure[]> {
  const file = await longInterview();
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-bench-'));
  const decoding = await timed('.', process.execPath, join(import.meta.dirname, '../index/bare-decoding.ts'), file);
  const saliency = await timed(scratch.path, ...CASTLINE, 'analyse', file, ...words('-p p.castline --only saliency'));
  return [
    reported('720p, bare decoding, wall time (s)', decoding.wall),
    reported('720p, bare decoding, processor time (s)', decoding.cpu),
    reported('720p, saliency, wall time (s)', saliency.wall),
    reported('720p, saliency, processor time (s)', saliency.cpu),
    atMost('720p, saliency over bare decoding, wall time', saliency.wall / decoding.wall, 2),
    atMost('720p, saliency over bare decoding, processor time', saliency.cpu / decoding.cpu, 2),
  ];
}
