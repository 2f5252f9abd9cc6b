// Makes resources/sample. Needs espeak-ng and ffmpeg, and downloads three Piper voices once.
import { spawn } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Resvg } from '@resvg/resvg-js';
import { FRAME_RATE, perform, type Performance } from './performance.ts';
import { rootMeanSquare, SPEECH_RATE } from './speech.ts';
import { drawStage, HEIGHT, WIDTH } from './stage.ts';
import { truthOf } from './truth.ts';

const FOLDER = join(import.meta.dirname, '../../resources/sample');
/** The root mean square at which a mouth is wide open. */
const LOUD = 0.15;

function* framesOf({ lines, shots, sound, duration }: Performance): Generator<Uint8Array> {
  for (let frame = 0; frame < Math.round(duration * FRAME_RATE); frame++) {
    const seconds = (frame + 0.5) / FRAME_RATE;
    const begun = lines.filter(({ begin }) => begin <= seconds);
    const heard = sound.subarray((frame * SPEECH_RATE) / FRAME_RATE, ((frame + 1) * SPEECH_RATE) / FRAME_RATE);
    const drawing = drawStage({
      seconds,
      seen: shots.findLast(({ begin }) => begin <= seconds)!.seen,
      speaker: begun.at(-1)?.speaker,
      speech: Math.min(1, rootMeanSquare(heard) / LOUD),
      points: begun.flatMap(({ point }) => point ?? []),
    });
    yield new Resvg(drawing, { font: { loadSystemFonts: false } }).render().pixels;
  }
}

async function encode(performance: Performance, path: string): Promise<void> {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-sample-'));
  const soundPath = join(scratch.path, 'sound');
  writeFileSync(soundPath, performance.sound);
  const args = [
    `-v error -y -f rawvideo -pix_fmt rgba -s ${WIDTH}x${HEIGHT} -r ${FRAME_RATE} -i -`.split(' '),
    `-f f32le -ar ${SPEECH_RATE} -ac 1 -i`.split(' '),
    soundPath,
    '-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709'.split(' '),
    '-c:v libx264 -preset slow -crf 24 -g 50 -pix_fmt yuv420p -c:a aac -b:a 56k -movflags +faststart'.split(' '),
    ['-metadata', 'comment=Synthetic: drawn characters with computer-made voices', path],
  ];
  const ffmpeg = spawn('ffmpeg', args.flat(), { stdio: ['pipe', 'inherit', 'inherit'] });
  const [[status]] = await Promise.all([once(ffmpeg, 'close'), pipeline(framesOf(performance), ffmpeg.stdin)]);
  if (status !== 0) throw new Error('ffmpeg could not encode the sample.');
}

const performance = await perform();
await encode(performance, join(FOLDER, 'quiz.mp4'));
for (const [name, rows] of Object.entries(truthOf(performance))) {
  writeFileSync(join(FOLDER, name), `${rows.join('\n')}\n`);
}
