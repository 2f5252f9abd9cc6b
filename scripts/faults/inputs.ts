import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromSeconds, span } from '#app/annotation/time.ts';
import { writeClip } from '#main/media/clip.ts';
import { probeMedia } from '#main/media/probe.ts';
import { makeRecording } from '#main/media/recordings.fixture.ts';
import { castline } from './command.ts';
import { machineTracks } from './inspect.ts';

const SAMPLE = join(import.meta.dirname, '../../resources/sample/quiz.mp4');
const TALK_SECONDS = 20;
const TABLES = 4;
/** Enough that an import's transaction spans hundreds of pages. */
export const TABLE_ROWS = 3000;
export const CLASSIC = ['--voice-engine', 'classic'];

export interface Inputs {
  /** Speech from the sample, as the recording "talk". */
  readonly talk: string;
  readonly video: string;
  /** Annotations of "talk". Every segment of the nth is labelled "table n". */
  readonly tables: readonly string[];
  /** A closed project in which both recordings are analysed. It works from the folder of any round. */
  readonly analysed: string;
  /** Each track that an undisturbed analysis saves at some stage. */
  readonly wholeTracks: ReadonlySet<string>;
}

export async function makeInputs(root: string): Promise<Inputs> {
  const folder = join(root, 'inputs/study');
  mkdirSync(folder, { recursive: true });
  const [talk, video] = [join(root, 'talk.wav'), makeRecording(join(root, 'video.mp4'))];
  await writeClip({ media: await probeMedia(SAMPLE), stream: 0, span: span(0, fromSeconds(TALK_SECONDS)), path: talk });
  const tables = Array.from({ length: TABLES }, (_, table) => {
    const rows = Array.from({ length: TABLE_ROWS }, (_, n) => `talk,${n / 200},${(n + 1) / 200},table ${table}\n`);
    const path = join(root, `table-${table}.csv`);
    writeFileSync(path, `recording,begin,end,label\n${rows.join('')}`);
    return path;
  });

  const analysed = join(folder, 'p.castline');
  const env = { HF_HUB_OFFLINE: '1', CASTLINE_CACHE: join(root, 'cache'), CASTLINE_MODELS: join(root, 'models') };
  const wholeTracks = new Set<string>();
  for (const stage of [['--only', 'voices,shots,faces,costumes'], []]) {
    const args = ['analyse', talk, video, '-p', analysed, ...CLASSIC, ...stage];
    const { status, complaints } = await castline(args, { env }).ended;
    assert.equal(status, 0, complaints.join('\n'));
    for (const track of machineTracks(analysed)) wholeTracks.add(track);
  }
  return { talk, video, tables, analysed, wholeTracks };
}
