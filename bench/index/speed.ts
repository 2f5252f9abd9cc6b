import { join } from 'node:path';
import { atMost, reported, under, type Figure } from '../figure.ts';
import { timed } from '../timed.ts';
import { timeSherpa } from '../voices/sherpa.ts';
import { analyse, timesOf, wholeIndex } from './analysis.ts';
import { repeated } from './inputs.ts';

type Times = Parameters<typeof timesOf>[1];

function ratios(name: string, ours: Times, baseline: Times, target: number): Figure[] {
  return [
    atMost(`${name}, wall time`, ours.wall / baseline.wall, target),
    atMost(`${name}, processor time`, ours.cpu / baseline.cpu, target),
  ];
}

export async function measureAgainstSherpa(game: string): Promise<Figure[]> {
  const [ours, theirs] = [await wholeIndex(game), await timeSherpa(game)];
  return [
    ...timesOf('game, whole index', ours),
    ...timesOf('game, voices alone by sherpa-onnx', theirs),
    ...ratios('game, whole index over sherpa-onnx', ours, theirs, 0.5),
  ];
}

export async function measureAgainstDecoding(file: string): Promise<Figure[]> {
  const decoding = await timed('.', process.execPath, join(import.meta.dirname, 'bare-decoding.ts'), file);
  const [voices, whole] = [await analyse(file, '--only', 'voices'), await wholeIndex(file)];
  const baseline = { wall: decoding.wall + voices.wall, cpu: decoding.cpu + voices.cpu };
  return [
    ...timesOf('1080p, bare decoding', decoding),
    ...timesOf('1080p, voices alone', voices),
    ...timesOf('1080p, whole index', whole),
    ...ratios('1080p, whole index over decoding plus voices', whole, baseline, 1.5),
  ];
}

/** The long recording is the game copied ten times end to end, so it has no more people than the game. */
export async function measureTenfold(game: string): Promise<Figure[]> {
  const [once, tenfold] = [await wholeIndex(game), await wholeIndex(await repeated(game, 10))];
  const endOf = ({ track }: typeof once): number => track('shots').at(-1)!.end;
  return [
    ...timesOf('game once', once),
    ...timesOf('game ten times', tenfold),
    reported('game ten times over once, length indexed', endOf(tenfold) / endOf(once)),
    ...ratios('game ten times over once', tenfold, once, 11),
    reported('game once, peak memory of all processes (MB)', once.megabytes),
    under('game ten times, peak memory of all processes (MB)', tenfold.megabytes, 1500),
  ];
}
