import { AXES, type Axis } from '../../annotation/track.ts';
import { unitIn, wordsOf, type Column, type Unit } from '../table/columns.ts';
import { looksLikeTime } from '../table/times.ts';

const AXIS_WORDS: Readonly<Record<Axis, RegExp>> = {
  valence: /(?<!\p{L})(valence|valenz|pleasure|pleasantness)(?!\p{L})/iu,
  arousal: /(?<!\p{L})(arousal|activation)(?!\p{L})/iu,
};
const INSTANT = /^(|t|time|times|timestamp|timecode|frametime|temps|zeit|tiempo)$/;
const RATER = /^(annotator|rater|coder|judge|worker|participant|subject|user)(id|name)?$/;
const DIMENSION = /^(axis|dimension)$/;
/** Numbers that are no curve: a row's number, or the spread of a mean. */
const ASIDE = /^(|frames?|index|id|n|no|row|samples?|unnamed|std|stdev|sd|var|variance)$/;

export interface ValueColumn {
  readonly place: number;
  readonly axis: Axis | undefined;
  /** What its name says besides the axis, such as an annotator. */
  readonly rest: string;
}

/** Which column of a table of curves holds what. A place of -1 is absence. */
export interface CurveLayout {
  readonly time: number;
  readonly unit: Unit | null;
  /** Where each row is a span. */
  readonly end: number;
  readonly recording: number;
  /** Those that tell one curve's rows from another's. */
  readonly keys: readonly number[];
  readonly labels: readonly number[];
  readonly values: readonly ValueColumn[];
}

export function axisIn(text: string): Axis | undefined {
  const named = AXES.filter((axis) => AXIS_WORDS[axis].test(text));
  return named.length === 1 ? named[0] : undefined;
}

/** Null unless these name a time and something that may be a curve. */
export function curveLayoutOf(columns: readonly Column[]): CurveLayout | null {
  // A row of data may well hold the word "time".
  if (columns.some(({ name }) => looksLikeTime(name.trim()))) return null;
  const words = columns.map(({ name }) => wordsOf(name));
  const where = (fits: (column: Column, place: number) => boolean): number[] =>
    columns.flatMap((column, place) => (fits(column, place) ? place : []));
  const called = (pattern: RegExp): number[] => where((_, place) => pattern.test(words[place].join('')));
  const [instant] = where(
    (_, place) =>
      words[place].length > 0 &&
      unitIn(words[place]) !== 'frames' &&
      INSTANT.test(words[place].filter((word) => !unitIn([word]) && word !== 'in').join('')),
  );
  const [[begin], [end = -1], [recording = -1]] = (['begin', 'end', 'recording'] as const).map((wanted) =>
    where(({ field }) => field === wanted),
  );
  const time = instant ?? begin;
  if (time === undefined) return null;

  const keys = [...where(({ field }) => field === 'track'), ...called(DIMENSION), ...called(RATER)];
  const plain = called(/^(value|rating)$/);
  const labels = where(({ field }, place) => field === 'label' && !plain.includes(place));
  const free = where(
    ({ field }, place) => field === null && ![time, ...keys].includes(place) && !ASIDE.test(words[place].at(-1) ?? ''),
  );
  const rated = free.filter((place) => axisIn(columns[place].name));
  // Beside a begin, "value" is a label, unless another column is that.
  const generic = instant !== undefined || labels.length > 0 ? plain : [];
  const others = instant !== undefined && end < 0 && rated.length + labels.length === 0 ? free : [];
  const values = [...new Set([...rated, ...generic, ...others])].map((place) => {
    const { name } = columns[place];
    const axis = axisIn(name);
    const rest = plain.includes(place) ? '' : axis ? name.replace(AXIS_WORDS[axis], '') : name;
    return {
      place,
      axis,
      rest: rest.replace(/\([^\p{L}]*(to[^\p{L}]*)?\)/u, '').replace(/^[\s_.()-]+|[\s_.()-]+$/g, ''),
    };
  });
  return values.length > 0 ? { time, unit: unitIn(words[time]), end, recording, keys, labels, values } : null;
}
