import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { percent, ratesOf, type Components } from '#app/scoring/score.ts';
import { atLeast, atMost, reported, type Figure } from '../figure.ts';
import type { Times } from './contender.ts';
import { castline, fromPeers, SHERPA, type Entry, type Kind } from './contenders.ts';
import { measureLength } from './length.ts';
import { CORPUS, errorsIn, madeProgramme, meetings, programme, type Case } from './material.ts';
import { timeSherpa } from './sherpa.ts';
import { tune } from './tune.ts';

const TIMED = join(CORPUS, 'programmes/studio.mpg');

interface Result extends Readonly<Record<Kind, Components>> {
  readonly name: string;
  /** For the first of the programmes. */
  readonly times: Times;
}

/** With `tune`, tries the peers' settings instead. With `long`, compares five hours with thirty minutes. */
export async function measure([part]: readonly string[]): Promise<Figure[]> {
  if (!existsSync(CORPUS)) {
    console.error(`Skipped: there is no corpus in ${CORPUS}.`);
    return [];
  }
  if (part === 'tune') return tune();
  if (part === 'long') return measureLength();
  const programmes = [
    await programme(TIMED),
    await programme(join(CORPUS, 'programmes/wild.mp4')),
    await madeProgramme('studio', 901, 180),
    await madeProgramme('wild', 902, 180),
  ];
  const cases = { programmes, meetings: await meetings() };
  const [neural, classic] = [await compete(castline('neural'), cases), await compete(castline('classic'), cases)];
  const atDefaults = await timeSherpa(TIMED);
  const peers = await fromPeers((peer) => compete(peer, cases));
  const all = [neural, classic, ...peers.values()];
  const rivals = [...peers].filter(([peer]) => peer !== SHERPA).map(([, result]) => result);
  return [
    ...all.flatMap(errorFigures),
    ...[...all, { name: 'sherpa-onnx at its defaults', times: atDefaults }].flatMap(({ name, times }) => [
      reported(`${name}, studio.mpg on the clock (s)`, times.wall),
      reported(`${name}, studio.mpg of processor time (s)`, times.cpu),
    ]),
    ...accuracyTargets(neural, [...peers.values()], peers.get(SHERPA)),
    ...speedUp('sherpa-onnx at its defaults', neural.times, atDefaults, 4),
    ...rivals.flatMap((rival) => speedUp(rival.name, neural.times, rival.times, asAccurate(rival, neural) ? 2 : null)),
  ];
}

async function compete({ name, run, best }: Entry, cases: Record<Kind, Case[]>): Promise<Result> {
  const kinds = ['programmes', 'meetings'] as const;
  const trials = kinds.flatMap((kind) => cases[kind].map(({ wav }) => ({ wav, setting: best[kind] })));
  const outcomes = await run({ threads: availableParallelism(), trials });
  return {
    name,
    times: outcomes[0],
    programmes: errorsIn(cases.programmes, outcomes),
    meetings: errorsIn(cases.meetings, outcomes.slice(cases.programmes.length)),
  };
}

function der(errors: Components): number {
  return ratesOf(errors).der!;
}

function asAccurate(rival: Result, ours: Result): boolean {
  return der(rival.programmes) <= der(ours.programmes) || der(rival.meetings) <= der(ours.meetings);
}

function errorFigures({ name, programmes, meetings: errors }: Result): Figure[] {
  return [
    reported(`${name}, DER on programmes (%)`, der(programmes)),
    reported(`${name}, DER on meetings (%)`, der(errors)),
    reported(`${name}, missed speech in that (points)`, percent(errors.miss, errors.total)!),
  ];
}

function accuracyTargets(ours: Result, peers: readonly Result[], sherpa: Result | undefined): Figure[] {
  const own = atMost('DER on programmes (%)', der(ours.programmes), 5);
  if (!sherpa) return [own];
  const best = Math.min(...peers.map((peer) => der(peer.meetings)));
  return [
    own,
    atMost("DER on programmes, as a share of sherpa-onnx's", der(ours.programmes) / der(sherpa.programmes), 0.5),
    atMost("DER on meetings, as a share of the best peer's", der(ours.meetings) / best, 1),
  ];
}

function speedUp(name: string, ours: Times, theirs: Times, target: number | null): Figure[] {
  return (['wall', 'cpu'] as const).map((time) => {
    const title = `times as fast as ${name}, ${time === 'wall' ? 'on the clock' : 'in processor time'}`;
    const ratio = theirs[time] / ours[time];
    return target === null ? reported(title, ratio) : atLeast(title, ratio, target);
  });
}
