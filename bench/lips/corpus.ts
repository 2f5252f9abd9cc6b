import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Labelled } from '#app/annotation/segment.ts';
import { fromSeconds } from '#app/annotation/time.ts';
import { seeded, shuffled } from '#app/learning/random.ts';
import { CORPUS } from '../voices/material.ts';

const FOLDER = join(CORPUS, 'lips');
const HELD_OUT = 100;

/** The talker is British, and names letters. */
export const PRONUNCIATIONS = 'a EY\nz Z EH D\nr AA\nfour F AO';

export interface Clip {
  readonly name: string;
  readonly path: string;
  readonly words: readonly Labelled[];
}

export interface Split {
  /** 800 sentences. Settings are chosen by teaching all but the first 100, and trying those. */
  readonly taught: readonly Clip[];
  readonly tuning: readonly Clip[];
  /** 100 more, which are only ever reported on. */
  readonly tested: readonly Clip[];
}

/** The sentences of one GRID talker, in a fixed random order. Null, with a message, if they are not there. */
export function splitCorpus(): Split | null {
  if (!existsSync(FOLDER)) {
    console.error(`Skipped: ${FOLDER} is not there.`);
    return null;
  }
  const rows: Record<string, string>[] = parse(readFileSync(join(FOLDER, 'words.csv')), { columns: true });
  const clips = Array.from(
    Map.groupBy(rows, ({ media }) => media),
    ([name, own]) => ({
      name,
      path: join(FOLDER, name),
      words: own.map(({ begin, end, label }) => ({ begin: fromSeconds(+begin), end: fromSeconds(+end), label })),
    }),
  );
  const order = shuffled(clips, seeded(1));
  return {
    tested: order.slice(0, HELD_OUT),
    tuning: order.slice(HELD_OUT, 2 * HELD_OUT),
    taught: order.slice(HELD_OUT),
  };
}
