export type Field = 'recording' | 'track' | 'begin' | 'end' | 'duration' | 'label' | 'note' | 'confidence' | 'checked';
export type Unit = 'seconds' | 'milliseconds' | 'minutes' | 'frames';

export interface Column {
  readonly name: string;
  /** Null for a column that means nothing here. */
  readonly field: Field | null;
  /** Of two columns for one field, the lower is taken. */
  readonly rank: number;
  /** Null where the name does not say. */
  readonly unit: Unit | null;
}

const SPEAKERS = 'speaker speakername speakerid speakerlabel spk who locuteur sprecher hablante';
const WORDS = 'text transcript transcription utterance word';

/** The names that each field goes by, without case, accents, spaces or units. The surest comes first. */
const NAMES: Readonly<Record<Field, string>> = {
  recording: 'recording recordingid file filename fileid uri media audio video',
  track: 'track trackname tier tiername layer',
  begin: 'begin start onset tmin from in beginning started debut anfang beginn inicio',
  end: 'end stop offset tmax to out finish ended fin ende',
  duration: 'duration dur length duree dauer duracion',
  label: `label labels ${SPEAKERS} annotation eventlabel name person class category event tag value ${WORDS}`,
  note: 'note notes comment comments',
  confidence: 'confidence',
  checked: 'checked',
};
const FIELDS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);

/** Where a name has several, the first counts: ELAN's "ss.msec" is seconds. */
const UNITS: readonly (readonly [Unit, RegExp])[] = [
  ['seconds', /^(s|ss|secs?|seconds?|hh?|mm|hms)$/],
  ['milliseconds', /^(ms|msecs?|millis|milliseconds?)$/],
  ['minutes', /^(mins?|minutes?)$/],
  ['frames', /^(frames?|samples?|pal|ntsc|ff)$/],
];

export function wordsOf(name: string): string[] {
  return (
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

export function unitIn(words: readonly string[]): Unit | null {
  return UNITS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0] ?? null;
}

export function columnNamed(name: string): Column {
  const words = wordsOf(name);
  const core = words.filter((word, n) => !unitIn([word]) && !(n > 0 && /^(in|at)$/.test(word))).join('');
  const time = FIELDS.get(core.replace(/^(segment|time)|time(stamp|code)?$/g, ''));
  if (time && isTime(time.field)) {
    const unit = unitIn(words);
    return { name, field: time.field, rank: time.rank + (unit === 'frames' ? 100 : 0), unit };
  }
  return { name, field: null, rank: 0, unit: null, ...FIELDS.get(words.join('')) };
}

export function isTime(field: Field | null): boolean {
  return field === 'begin' || field === 'end' || field === 'duration';
}

export function isHeader(columns: readonly Column[]): boolean {
  const has = (field: Field): boolean => columns.some((column) => column.field === field);
  return has('begin') && (has('end') || has('duration'));
}

function isAmong(names: string, { rank, field }: Column): boolean {
  return field === 'label' && names.split(' ').includes(NAMES.label.split(' ')[rank]);
}

export function namesSpeakers(column: Column): boolean {
  return isAmong(SPEAKERS, column);
}

export function holdsWords(column: Column): boolean {
  return isAmong(WORDS, column);
}
