import type { Line } from '../fields.ts';
import { type Column, columnNamed, type Field, holdsWords, isTime, namesSpeakers } from './columns.ts';
import type { Row } from './rows.ts';

/** Which column of a table holds what. */
export interface Layout {
  readonly columns: readonly Column[];
  readonly places: Readonly<Partial<Record<Field, number>>>;
  /** The columns that are each a track, as ELAN exports them with a column for each tier. */
  readonly tiers: readonly number[];
  readonly holdsVoices: boolean;
  /** The names of the columns that hold something and are not read. */
  readonly unread: readonly string[];
}

/** The surest column for each field. */
export function placesOf(
  columns: readonly Column[],
  rows: readonly Row[],
  header: Line,
): Partial<Record<Field, number>> {
  const places: Partial<Record<Field, number>> = {};
  columns.forEach(({ field, rank, name }, n) => {
    if (field === null) return;
    const rival = places[field];
    if (rival === undefined || rank < columns[rival].rank) places[field] = n;
    else if (
      name.toLowerCase() === columns[rival].name.toLowerCase() &&
      !/\(/.test(name) &&
      rows.some(({ cells }) => cells[n] !== cells[rival])
    ) {
      header.fail(`two columns are named "${name}": rename or remove one`);
    }
  });
  return places;
}

export function layoutOf(names: readonly string[], rows: readonly Row[], header: Line): Layout {
  const columns = names.map(columnNamed);
  const places = placesOf(columns, rows, header);
  const isElan = names[places.begin!].startsWith('Begin Time - ') && places.track === undefined;
  if (isElan) {
    const tiers = columns.flatMap(({ field, name }, n) =>
      isTime(field) || name === '' || /^File( Path)?$/.test(name) ? [] : n,
    );
    const { begin, end, duration } = places;
    const file = names.indexOf('File');
    return {
      columns,
      places: { begin, end, duration, ...(file >= 0 && { recording: file }) },
      tiers,
      holdsVoices: false,
      unread: [],
    };
  }

  const spare = (): number[] => {
    const used = new Set(Object.values(places));
    return columns.flatMap(({ field, name }, n) => (used.has(n) || isTime(field) || name === '' ? [] : n));
  };
  if (places.label === undefined && spare().length === 1) [places.label] = spare();
  if (places.label === undefined && spare().length > 1) {
    header.fail(
      `no column is named "label": give that name to ${spare()
        .slice(0, 5)
        .map((n) => `"${names[n]}"`)
        .join(' or ')}`,
    );
  }
  // Beside a speaker, the words go into the note.
  const words = spare().find((n) => holdsWords(columns[n]));
  if (places.note === undefined && words !== undefined) places.note = words;
  return {
    columns,
    places,
    tiers: [],
    holdsVoices: places.label !== undefined && namesSpeakers(columns[places.label]),
    unread: spare().flatMap((n) => (rows.some(({ cells }) => cells[n]) ? names[n] : [])),
  };
}
