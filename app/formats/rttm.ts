import { type Entry, recordingsOf } from './entries.ts';
import { type Line, onChannel, readRecords, writeTurns } from './fields.ts';
import { type Format, type Reading, readSeconds } from './format.ts';

/** The kinds of line that NIST defines besides SPEAKER. They say nothing of who speaks when. */
const OTHER_LINES = /^(SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A\/P)$/i;
/** Those among them that bear on what is scored. */
const ZONE_LINES = /^(NOSCORE|NON-LEX|LEXEME)$/i;
const FIELDS = 10;

/** NIST's Rich Transcription Time Marked format. */
export const rttm = {
  id: 'rttm',
  name: 'RTTM',
  extensions: ['rttm'],
  holdsRecordings: true,
  holdsTracks: false,
  omits: ['note', 'boxes'],
  read,
  write: (recordings) =>
    writeTurns(recordings, 'RTTM', (id, times, speaker) => `SPEAKER ${id} 1 ${times} <NA> <NA> ${speaker} <NA> <NA>`),
} satisfies Format;

function read(text: string, file: string): Reading {
  const zones: Entry[] = [];
  const turns = readRecords(text, file, (fields, line) => {
    const turn = readTurn(fields, line);
    if (!turn && ZONE_LINES.test(fields[0])) zones.push(...readZone(fields, line));
    return turn;
  });
  const zonesOf = Map.groupBy(zones, ({ recording }) => recording);
  const recordings = recordingsOf(turns, 'voices').map((each) =>
    zonesOf.has(each.id) ? { ...each, zones: zonesOf.get(each.id) } : each,
  );
  return { recordings, notes: [] };
}

/** A word may have no times, or estimated ones, which carry a star. */
function readZone([kind, recording, channel, ...times]: string[], line: Line): Entry[] {
  const [begin, length] = [0, 1].map((field) => readSeconds(times[field]?.replace('*', '')));
  if (begin === null || length === null) return [];
  return [onChannel({ recording, track: '', ...line.span(begin, begin + length), label: kind.toUpperCase() }, channel)];
}

function readTurn(fields: string[], line: Line): Entry | null {
  const [kind, recording, channel, onset, length, , , label, confidence = '<NA>'] = fields;
  if (kind.toUpperCase() !== 'SPEAKER') return OTHER_LINES.test(kind) ? null : line.fail('this is not a line of RTTM');
  if (label === undefined) line.fail("the speaker's name, which is the eighth field, is missing");
  // A name of two words would otherwise be cut to its first, and two people taken for one.
  if (
    fields.length > FIELDS ||
    /^([2-9]|[1-9]\d|0\d)$/.test(confidence) ||
    !/^(<?NA>?|-?[\d.,]+(e[+-]?\d+)?)$/i.test(confidence)
  ) {
    line.fail('a name in RTTM cannot hold spaces');
  }
  return onChannel({ recording, track: '', ...line.turn(onset, length), label }, channel);
}
