import { join } from 'node:path';
import { Failure, messageOf } from '#app/failure.ts';
import { outputOf } from '../../scripts/output-of.ts';
import { atLeast, atMost, reported, type Figure } from '../figure.ts';
import { pythonWith } from '../python.ts';
import { meetings } from './meetings.ts';

const HOURS = 100;
const FILES = ['reference.rttm', 'hypothesis.rttm', 'all.uem'];
const [REFERENCE, HYPOTHESIS, UEM] = FILES;
const CASTLINE = [process.execPath, join(import.meta.dirname, '../../main/cli/launch.js')];

/** Runs a whole command. Gives what it printed, and the processor seconds of all its threads and children. */
function timed(folder: string, ...command: string[]): { output: string; seconds: number } {
  console.error(`Timing ${command.slice(0, 2).join(' ')}`);
  try {
    const lines = outputOf('sh', ['-c', '"$@" && times', 'sh', ...command], folder)
      .trimEnd()
      .split('\n');
    const times = [...lines.at(-1)!.matchAll(/(\d+)m([\d.]+)s/g)];
    const seconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
    return { output: lines.slice(0, -2).join('\n'), seconds };
  } catch (error) {
    throw new Failure(`${command[0]} could not be timed: ${messageOf(error)}`);
  }
}

/** Each scorer runs once, from the same files, with no collar. Castline works out all its other figures too. */
export async function measureScoring(): Promise<Figure[]> {
  const [folder, tenfold] = [await meetings(HOURS), await meetings(10 * HOURS)];
  // It imports the second without depending on it.
  const python = await pythonWith('pyannote.metrics==4.0.0', 'typing_extensions');
  const [ours, larger] = [folder, tenfold].map((each) =>
    timed(each, ...CASTLINE, 'score', REFERENCE, HYPOTHESIS, '--uem', UEM, '--json'),
  );
  const nist = timed(folder, 'sctk', 'md-eval', '-c', '0', '-r', REFERENCE, '-s', HYPOTHESIS, '-u', UEM);
  const pyannote = timed(folder, python, join(import.meta.dirname, 'pyannote_der.py'), ...FILES);
  const { der } = JSON.parse(ours.output);
  const theirs = [/DIARIZATION ERROR = ([\d.]+)/.exec(nist.output)?.[1], pyannote.output].map(Number);
  return [
    reported(`scoring ${HOURS} hours, processor time (s)`, ours.seconds),
    reported('md-eval, the same (s)', nist.seconds),
    reported('pyannote.metrics, the same (s)', pyannote.seconds),
    atLeast('scoring, times as fast as md-eval', nist.seconds / ours.seconds, 2),
    atLeast('scoring, times as fast as pyannote.metrics', pyannote.seconds / ours.seconds, 10),
    atMost('scoring ten times the hours, times as long', larger.seconds / ours.seconds, 12),
    atMost('DER, furthest from either peer (points)', Math.max(...theirs.map((each) => Math.abs(each - der))), 0.01),
  ];
}
