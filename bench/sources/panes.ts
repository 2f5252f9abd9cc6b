import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Area } from '#app/analysers/faces/areas.ts';
import { distinct, type Detector } from '#app/analysers/faces/detection/detector.ts';
import { startDetector } from '#app/analysers/faces/detection/start-detector.ts';
import { blankImage } from '#app/signal/image.ts';
import { openPicture } from '#main/media/picture.ts';
import { probeMedia } from '#main/media/probe.ts';
import { loadModel } from '#main/models/load-model.ts';
import { kept } from '../kept.ts';
import { ffmpeg, words } from '../media/make.ts';

export const CORPUS = join(import.meta.dirname, '../../../shared/corpus');
/** Every pane is a talker at this size and rate, for this long. */
export const PANE = { width: 360, height: 288, rate: 25, seconds: 3 };
export const PANE_FRAMES = PANE.rate * PANE.seconds;
/** No constant was chosen with these in view. */
export const REPORTED = ['s10', 's20', 's26', 's27', 's29', 's30', 's33', 's34', 'w3', 'w4', 'w5', 'w6'];
export const TUNING = ['s1', 's2', 's4', 's3', 's5', 's16', 's22', 's23', 's24', 's25', 's32', 'w1', 'w2', 'w7'];
const MOST_PANES_EACH = 5;
/** A pane has at least this many seconds of speech. */
const LEAST_SPEECH = 1;

/** In pixels of a pane, by a face detector. */
export interface Face {
  readonly area: Area;
  readonly mouth: Area;
}

export interface Pane {
  readonly talker: string;
  readonly path: string;
  /** In seconds. */
  readonly speech: readonly (readonly number[])[];
  /** For each frame. */
  readonly faces: readonly (Face | null)[];
}

interface Clip {
  readonly file: string;
  readonly faceX: number;
  readonly speech: readonly (readonly number[])[];
}

export async function panesOf(talkers: readonly string[]): Promise<Pane[]> {
  const clipsOf = (list: string): Record<string, Clip[]> =>
    JSON.parse(readFileSync(join(CORPUS, 'talkers', list), 'utf8')).clips;
  const clips = { ...clipsOf('studio.json'), ...clipsOf('wild.json') };
  const panes: Pane[] = [];
  for (const talker of talkers) {
    const excerpts = (clips[talker] ?? unlisted(talker)).flatMap((clip) =>
      Array.from({ length: Math.max(1, Math.floor(clip.speech.at(-1)![1] / PANE.seconds)) }, (_, index) => ({
        clip,
        start: index * PANE.seconds,
      })),
    );
    for (const { clip, start } of excerpts.slice(0, MOST_PANES_EACH)) {
      const speech = clip.speech.map((ends) => ends.map((time) => Math.min(PANE.seconds, Math.max(0, time - start))));
      if (speech.reduce((sum, [begin, end]) => sum + end - begin, 0) < LEAST_SPEECH) continue;
      const folder = await kept(`sources/panes/${talker} ${parse(clip.file).name} ${start}`, (into) =>
        makePane(clip, start, into),
      );
      panes.push({
        talker,
        path: join(folder, 'pane.nut'),
        speech,
        faces: JSON.parse(readFileSync(join(folder, 'faces.json'), 'utf8')),
      });
    }
  }
  return panes;
}

/** The corpus gives no times for these. Every such sentence is under way in its second second. */
function unlisted(talker: string): Clip[] {
  const files = readdirSync(join(CORPUS, 'talkers/studio', talker));
  return files.map((name) => ({ file: `studio/${talker}/${name}`, faceX: 0.5, speech: [[0.9, 1.95]] }));
}

let detector: Detector | undefined;

async function makePane({ file, faceX }: Clip, start: number, folder: string): Promise<void> {
  const { width, height, rate, seconds } = PANE;
  const crop = `crop=min(iw\\,ih*${width / height}):ih:iw*${faceX}-ow/2:0`;
  const filters = `-vf fps=${rate},${crop},scale=${width}:${height},setsar=1,tpad=stop=25:stop_mode=clone -af apad`;
  const encoding = `-t ${seconds} -c:v libx264 -preset ultrafast -qp 10 -ac 1 -ar 16000 -c:a pcm_s16le`;
  const path = join(folder, 'pane.nut');
  ffmpeg(['-i', join(CORPUS, 'talkers', file), ...words(`-ss ${start} ${filters} ${encoding}`), path]);

  detector ??= await startDetector(await loadModel('face-detection'));
  const [{ input }] = detector.panes(PANE, 0.7);
  const image = blankImage(input.width, input.height);
  const [across, down] = [width / input.width, height / input.height];
  const faces: (Face | null)[] = [];
  for await (const frame of openPicture(await probeMedia(path)).frames()) {
    frame.draw(image);
    const face = distinct(await detector.scan(image)).at(0);
    const inPane = (area: Area): Area => ({
      x: area.x * across,
      y: area.y * down,
      width: area.width * across,
      height: area.height * down,
    });
    const [left, right] = face?.landmarks.slice(3) ?? [];
    const side = face ? right.x - left.x : 0;
    faces.push(
      face
        ? {
            area: inPane(face.area),
            mouth: inPane({ x: left.x, y: (left.y + right.y) / 2 - side / 4, width: side, height: side / 2 }),
          }
        : null,
    );
  }
  writeFileSync(join(folder, 'faces.json'), JSON.stringify(faces));
}
