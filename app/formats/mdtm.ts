import { type Entry, recordingsOf } from './entries.ts';
import { type Line, readRecords, writeTurns } from './fields.ts';
import type { Format } from './format.ts';

/** NIST's Meta Data Time Marked format, as the ESTER, ETAPE and REPERE campaigns use it. */
export const mdtm = {
  id: 'mdtm',
  name: 'MDTM',
  extensions: ['mdtm'],
  holdsRecordings: true,
  holdsTracks: false,
  omits: ['note', 'boxes'],
  read: (text, file) => ({ recordings: recordingsOf(readRecords(text, file, readTurn), 'voices'), notes: [] }),
  write: (recordings) =>
    writeTurns(recordings, 'MDTM', (id, times, speaker) => `${id} 1 ${times} speaker NA unknown ${speaker}`),
} satisfies Format;

function readTurn(fields: string[], line: Line): Entry {
  if (fields.length < 8) line.fail("a line of MDTM has eight fields, of which the last is the speaker's name");
  const [recording, , onset, duration, kind] = fields;
  const track = kind.toLowerCase() === 'speaker' ? '' : kind;
  return { recording, track, ...line.turn(onset, duration), label: fields.slice(7).join(' ') };
}
