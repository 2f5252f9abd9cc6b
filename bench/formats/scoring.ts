import { join } from 'node:path';
import { atLeast, atMost, reported, type Figure } from '../figure.ts';
import { pythonWith } from '../python.ts';
import { CASTLINE, timed } from '../timed.ts';
import { meetings } from './meetings.ts';

const HOURS = 100;
const FILES = ['reference.rttm', 'hypothesis.rttm', 'all.uem'];
const [REFERENCE, HYPOTHESIS, UEM] = FILES;

/** Each scorer runs once, from the same files, with no collar. Castline works out all its other figures too. */
export async function measureScoring(): Promise<Figure[]> {
  const [folder, tenfold] = [await meetings(HOURS), await meetings(10 * HOURS)];
  // It imports the second without depending on it.
  const python = await pythonWith('pyannote.metrics==4.0.0', 'typing_extensions');
  const scoring = [...CASTLINE, 'score', REFERENCE, HYPOTHESIS, '--uem', UEM, '--json'];
  const [ours, larger] = [await timed(folder, ...scoring), await timed(tenfold, ...scoring)];
  const nist = await timed(folder, 'sctk', 'md-eval', '-c', '0', '-r', REFERENCE, '-s', HYPOTHESIS, '-u', UEM);
  const pyannote = await timed(folder, python, join(import.meta.dirname, 'pyannote_der.py'), ...FILES);
  const { der } = JSON.parse(ours.output);
  const theirs = [/DIARIZATION ERROR = ([\d.]+)/.exec(nist.output)?.[1], pyannote.output].map(Number);
  return [
    reported(`scoring ${HOURS} hours, processor time (s)`, ours.cpu),
    reported('md-eval, the same (s)', nist.cpu),
    reported('pyannote.metrics, the same (s)', pyannote.cpu),
    atLeast('scoring, times as fast as md-eval', nist.cpu / ours.cpu, 2),
    atLeast('scoring, times as fast as pyannote.metrics', pyannote.cpu / ours.cpu, 10),
    atMost('scoring ten times the hours, times as long', larger.cpu / ours.cpu, 12),
    atMost('DER, furthest from either peer (points)', Math.max(...theirs.map((each) => Math.abs(each - der))), 0.01),
  ];
}
