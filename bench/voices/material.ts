import { join, parse } from 'node:path';
import type { Labelled } from '#app/annotation/segment.ts';
import { fromSeconds, span, type Span } from '#app/annotation/time.ts';
import { pool, score, type Components } from '#app/scoring/score.ts';
import { readAnnotations } from '#main/exchange/read-index.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { kept } from '../kept.ts';
import type { Outcome } from './contender.ts';
import { wavOf } from './wav.ts';

const SHARED = join(import.meta.dirname, '../../../shared');
export const CORPUS = join(SHARED, 'corpus');
const COLLAR = fromSeconds(0.25);

/** A recording with its truth. */
export interface Case {
  readonly wav: string;
  readonly truth: readonly Labelled[];
  readonly uem?: readonly Span[];
}

export async function programme(file: string): Promise<Case> {
  const { dir, name } = parse(file);
  const [{ tracks }] = (await readAnnotations(join(dir, `${name}.voices.rttm`))).recordings;
  return { wav: await wavOf(file), truth: tracks[0].segments };
}

/** Only its sound is wanted, so its picture is tiny. */
export async function madeProgramme(cast: string, seed: number, seconds: number): Promise<Case> {
  const folder = await kept(`voices-${cast}-${seed}-${seconds}s`, (into) => {
    const files = [join(CORPUS, `talkers/${cast}.json`), join(into, 'programme.mp4')];
    const options = `--seed ${seed} --seconds ${seconds} --size 32x32`.split(' ');
    outputOf(process.execPath, [join(SHARED, 'tools/make-programme.mjs'), ...files, ...options]);
  });
  return programme(join(folder, 'programme.mp4'));
}

export async function meetings(): Promise<Case[]> {
  const truths = await readAnnotations(join(CORPUS, 'meetings/reference.rttm'));
  const regions = await readAnnotations(join(CORPUS, 'meetings/reference.uem'));
  return Array.fromAsync(regions.recordings, async ({ id, tracks }) => ({
    wav: await wavOf(join(CORPUS, `meetings/${id}.flac`)),
    truth: truths.recordings.find((each) => each.id === id)?.tracks[0].segments ?? [],
    uem: tracks[0].segments,
  }));
}

/** Pooled over the cases, with a collar of 0.25 s on each side of a boundary, and with overlap scored. */
export function errorsIn(cases: readonly Case[], outcomes: readonly Pick<Outcome, 'turns'>[]): Components {
  return pool(
    cases.map(({ truth, uem }, index) => {
      const found = outcomes[index].turns.map(([begin, end, label]) => ({
        ...span(fromSeconds(begin), fromSeconds(end)),
        label,
      }));
      return score(truth, found, { uem, collar: COLLAR }).components;
    }),
  );
}
