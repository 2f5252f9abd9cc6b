import { createHash } from 'node:crypto';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { findFaces } from '#app/analysers/faces/find-faces.ts';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { joinIndexes, type StoredIndex } from '#app/analysers/links/join-indexes.ts';
import { Mouths } from '#app/analysers/lips/mouths.ts';
import { newId } from '#app/annotation/id.ts';
import { run as runVoices } from '#main/jobs/runners/voices.ts';
import { openPicture } from '#main/media/picture.ts';
import { probeMedia } from '#main/media/probe.ts';
import { loadModel } from '#main/models/load-model.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { kept } from '../kept.ts';

const ROOT = join(import.meta.dirname, '../..');
/** White noise 10 dB below the speech, and a small, grainy picture. */
const DAMAGE = ['-af', 'aeval=val(0)+0.066*(random(0)-0.5)', '-vf', 'scale=iw*0.6:-2,noise=alls=25:allf=t'];

export type Engine = 'neural' | 'classic';

/** Changes with the code of analysis, so that kept findings are never stale. */
export function analysisKey(): string {
  const hash = createHash('sha256');
  for (const file of globSync('app/{analysers,learning,signal}/**/*.ts', { cwd: ROOT }).sort()) {
    if (!file.endsWith('.test.ts')) hash.update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex').slice(0, 8);
}

/** What analysis finds in a programme, with its repairs. The classic engines use no embedder, for voices or faces. */
export async function findingsOf(file: string, engine: Engine, key: string): Promise<FoundTrack[]> {
  const folder = await kept(`review-${basename(dirname(file))}-${engine}-${key}`, async (into) => {
    const silent = (): void => undefined;
    const media = await probeMedia(file);
    const task = { analyser: 'voices', media, options: { voiceEngine: engine }, threads: 1 };
    const [voices] = await runVoices(task, { progress: silent, downloading: silent, warn: console.error });
    const detector = await loadModel('face-detection');
    const embedder = engine === 'neural' ? await loadModel('face-embedding') : null;
    const picture = openPicture(media);
    const mouths = new Mouths(picture);
    const options = {
      detector,
      embedder,
      onFrame: mouths.see.bind(mouths),
      keepThumbnail: async (): Promise<void> => {},
    };
    const [, faces, costumes] = await findFaces(picture, options, silent);
    const joined = joinIndexes({
      voices: stored(voices),
      faces: stored({ ...faces, signal: mouths.readings }),
      costumes: stored(costumes),
    });
    const latest = new Map(
      [voices, faces, costumes, ...joined].map((each) => [each.name, { ...each, signal: undefined }]),
    );
    writeFileSync(join(into, 'findings'), serialize([...latest.values()]));
  });
  return deserialize(readFileSync(join(folder, 'findings'))) as FoundTrack[];
}

function stored({ segments, signal, name, role, origin }: FoundTrack): StoredIndex {
  return { trackId: newId(), segments, signal, replaces: { name, role, origin } };
}

export async function withNoise(file: string): Promise<string> {
  const folder = await kept(`${basename(dirname(file))}-noisy`, (into) => {
    const codecs = ['-c:v', 'mpeg4', '-q:v', '10', '-c:a', 'flac'];
    outputOf('ffmpeg', ['-v', 'error', '-i', file, ...DAMAGE, ...codecs, join(into, 'noisy.mkv')]);
  });
  return join(folder, 'noisy.mkv');
}
