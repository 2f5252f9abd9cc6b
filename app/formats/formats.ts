import { Failure } from '../failure.ts';
import { csv } from './csv.ts';
import type { Format } from './format.ts';
import { rttm } from './rttm.ts';

export const FORMATS: readonly Format[] = [rttm, csv];

/** A file's format follows from its extension. */
export function formatOf(file: string): Format {
  const format = FORMATS.find(({ extension }) => file.toLowerCase().endsWith(`.${extension}`));
  if (format) return format;
  const known = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    FORMATS.map(({ extension }) => `.${extension}`),
  );
  throw new Failure(`${file} is of no known format: its name must end in ${known}.`);
}
