import { toSeconds, type Span } from '#app/annotation/time.ts';
import type { ConfusionMatrix } from '#app/scoring/confusion.ts';
import { percent, ratesOf, type Components } from '#app/scoring/score.ts';
import { inColumns } from './columns.ts';
import { scoreFiles, type Rules, type Scores } from './score-files.ts';

interface Options extends Rules {
  readonly json?: boolean;
  readonly matrix?: boolean;
}

export async function printScores(reference: string, hypothesis: string, options: Options): Promise<void> {
  const scores = await scoreFiles(reference, hypothesis, options);
  for (const note of scores.notes) console.error(note);
  console.log(options.json ? JSON.stringify(asJson(scores, options)) : asText(scores, options));
}

function figuresOf(parts: Components): object {
  const times = (['total', 'miss', 'falseAlarm', 'confusion', 'scoredTime'] as const).map((name) => [
    name,
    toSeconds(parts[name]),
  ]);
  return { ...ratesOf(parts), ...Object.fromEntries(times) };
}

function asJson(
  { pooled, recordings }: Scores,
  { collar, skipOverlap = false, tolerance, matrix: withMatrix }: Options,
): object {
  return {
    ...figuresOf(pooled),
    collarPerSide: collar,
    skipOverlap,
    tolerance,
    recordings: recordings.map(({ id, components, region, matrix }) => ({
      recording: id,
      ...figuresOf(components),
      region: region.map(({ begin, end }) => [toSeconds(begin), toSeconds(end)]),
      mapping: Object.fromEntries(
        matrix.reference.map((label, row) => [label, matrix.hypothesis[matrix.partners[row]] ?? null]),
      ),
      matrix: withMatrix && {
        reference: matrix.reference,
        hypothesis: matrix.hypothesis,
        seconds: matrix.times.map((row) => Array.from(row, toSeconds)),
      },
    })),
  };
}

function asText({ reference, hypothesis, recordings, pooled }: Scores, options: Options): string {
  const rules = inColumns([
    ['Reference', reference],
    ['Hypothesis', `${hypothesis}${options.firstPass ? ', first pass' : ''}`],
    ['Span', options.uem ?? 'no UEM, so from the first begin to the last end of reference and hypothesis together'],
    ['Collar', `${options.collar} s per side of each reference boundary`],
    ['Overlap', options.skipOverlap ? 'not scored' : 'scored'],
  ]);
  const table = inColumns(
    [
      [
        'recording',
        'span (s)',
        'speech (s)',
        'miss',
        'false alarm',
        'confusion',
        'DER',
        'JER',
        'purity',
        'coverage',
        'bound. P',
        'bound. R',
      ],
      ...recordings.map(({ id, region, components }) => [id, describeRegion(region), ...cellsOf(components)]),
      ...(recordings.length > 1 ? [['pooled', '', ...cellsOf(pooled)]] : []),
    ],
    2,
  );
  const key = `Rates are in percent. Boundary precision (P) and recall (R) allow ${options.tolerance} s either way.`;
  const matrices = options.matrix ? recordings.map(({ id, matrix }) => matrixAsText(id, matrix)) : [];
  return [rules, table, key, ...matrices].join('\n\n');
}

function seconds(time: number): string {
  return toSeconds(time).toFixed(2);
}

function describeRegion(region: readonly Span[]): string {
  if (region.length === 0) return 'none';
  return `${seconds(region[0].begin)} to ${seconds(region.at(-1)!.end)}${region.length > 1 ? ` in ${region.length} parts` : ''}`;
}

function cellsOf(parts: Components): string[] {
  const { der, jer, purity, coverage, boundaryPrecision, boundaryRecall } = ratesOf(parts);
  const errors = [parts.miss, parts.falseAlarm, parts.confusion].map((time) => percent(time, parts.total));
  const rates = [...errors, der, jer, purity, coverage, boundaryPrecision, boundaryRecall];
  return [seconds(parts.total), ...rates.map((rate) => rate?.toFixed(2) ?? '-')];
}

function matrixAsText(id: string, { reference, hypothesis, partners, times }: ConfusionMatrix): string {
  const rows = [...reference, '(false alarm)'].map((label, row) => [
    label,
    ...Array.from(times[row], (time, column) => seconds(time) + (partners[row] === column ? '*' : ' ')),
  ]);
  const heading = `${id}: seconds, with a row for each reference speaker and * on its partner`;
  return `${heading}\n${inColumns([['', ...[...hypothesis, '(missed)'].map((label) => `${label} `)], ...rows], 1)}`;
}
