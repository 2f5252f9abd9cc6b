import { type Entry, recordingsOf } from './entries.ts';
import { type Line, readRecords } from './fields.ts';
import type { Format } from './format.ts';

/** LIUM counts time in acoustic frames, a hundred to the second. */
const FRAME_MICROS = 10_000;

/** The segmentation files of LIUM_SpkDiarization and SIDEKIT. */
export const lium = {
  id: 'seg',
  name: 'LIUM seg',
  extensions: ['seg'],
  holdsRecordings: true,
  holdsTracks: false,
  read: (text, file) => ({ recordings: recordingsOf(readRecords(text, file, readTurn), 'voices'), notes: [] }),
} satisfies Format;

function readTurn(fields: string[], line: Line): Entry {
  if (fields.length < 8) line.fail("a line of LIUM seg has eight fields, of which the last is the speaker's name");
  const [begin, length] = [fields[2], fields[3]].map((text) =>
    /^\d+$/.test(text) ? Number(text) * FRAME_MICROS : line.fail(`"${text}" is not in whole hundredths of a second`),
  );
  // Scores may follow the name, as in "S0 [ initial = 0 ]".
  const [label] = fields.slice(7).join(' ').split(' [');
  return { recording: fields[0], track: '', ...line.span(begin, begin + length), label };
}
