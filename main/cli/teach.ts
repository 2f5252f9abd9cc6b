import { lipsLacking, trialOf, type Card } from '#app/teaching/card.ts';
import { BACKGROUND_LABEL } from '#app/teaching/examples-table.ts';
import {
  accuracyOf,
  hasBackground,
  type AffectReport,
  type ClassReport,
  type MotionReport,
} from '#app/teaching/report.ts';
import { AXES } from '#app/teaching/subject.ts';
import { readTextFile } from '../exchange/read-index.ts';
import { checkExportPlace, writeExport } from '../exchange/write-export.ts';
import type { TeachRequest } from '../teaching/teach.ts';
import { inColumns } from './columns.ts';
import { ProgressBar } from './progress-bar.ts';
import { startPupil } from './pupil.ts';

interface Teaching extends TeachRequest {
  readonly output: string;
  readonly json?: boolean;
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export async function teach({ output, json, ...request }: Teaching, workerPath: string): Promise<void> {
  const own = request.pronunciations;
  await checkExportPlace(output, own ? [request.examples, own] : [request.examples]);
  const pronunciations = own && (await readTextFile(own)).text;
  const bar = new ProgressBar();
  using pupil = startPupil(workerPath, bar);
  const model = await pupil.teach({ ...request, pronunciations }).finally(() => bar.clear());
  if (!model) return;
  await writeExport(output, model.text, [request.examples]);
  const lack = lipsLacking(model.card);
  if (lack) console.error(lack);
  console.log(json ? JSON.stringify(figuresOf(model.card)) : describe(model.card));
}

function figuresOf({ subject, grouping, report }: Card): object {
  return { subject, grouping, ...(report.kind === 'classes' && { accuracy: 100 * accuracyOf(report) }), ...report };
}

function describe(card: Card): string {
  const { report } = card;
  return `${report.kind === 'classes' ? describeClasses(report) : report.kind === 'affect' ? describeAffect(report) : describeMotion(report)}\n\n${trialOf(card)}`;
}

/** Columns go by the rows' numbers, since ten labels would not fit across. */
function describeClasses(report: ClassReport): string {
  const { labels, counts } = report;
  const names = hasBackground(report) ? [...labels, BACKGROUND_LABEL] : labels;
  const rows = names.map((name, row) => [
    `${row + 1}`,
    name.replace(/\p{Cc}/gu, ' '),
    ...names.map((_, column) => `${counts[row][column] || '.'}`),
  ]);
  const matrix = inColumns([['', 'taken for', ...names.map((_, column) => `${column + 1}`)], ...rows], 2);
  return `${percent(accuracyOf(report))} of the examples were labelled rightly while held out.\n\n${matrix}`;
}

function describeAffect(report: AffectReport): string {
  const rows = AXES.map((axis) => [
    axis,
    report[axis].correlation.toFixed(2),
    percent(report[axis].threeClassAccuracy),
  ]);
  return inColumns([['', 'correlation', 'three classes'], ...rows], 1);
}

function describeMotion({ sentences, likeliest, refined }: MotionReport): string {
  const rows = Object.entries({ 'maximum likelihood': likeliest, 'minimum generation error': refined }).map(
    ([name, { error, correlation, variance }]) => [name, error.toFixed(0), correlation.toFixed(3), percent(variance)],
  );
  const table = inColumns([['', 'mean square error', 'correlation', 'variance kept'], ...rows], 1);
  return `The mouth was learnt from ${sentences} sentences.\n\n${table}`;
}
