import { entriesOf, type Entry, recordingsOf } from './entries.ts';
import { asWords, type Line, onChannel, readRecords } from './fields.ts';
import { type FileRecording, type Format, type Reading, readSeconds, writeSeconds, type Written } from './format.ts';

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
  read,
  write,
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
  if (fields.length > FIELDS || !/^(<?NA>?|-?[\d.,]+(e[+-]?\d+)?)$/i.test(confidence)) {
    line.fail('a name in RTTM cannot hold spaces');
  }
  const begin = line.seconds(onset);
  const { end } = line.span(begin, begin + line.seconds(length, 'duration'));
  return onChannel({ recording, track: '', begin, end, label }, channel);
}

function write(recordings: readonly FileRecording[]): Written {
  const entries = entriesOf(recordings);
  const ids = asWords(
    entries.map(({ recording }) => recording),
    'RTTM',
  );
  const labels = asWords(
    entries.map(({ label }) => label),
    'RTTM',
  );
  const lines = entries.map(({ recording, begin, end, label }) => {
    const times = `${writeSeconds(begin)} ${writeSeconds(end - begin)}`;
    return `SPEAKER ${ids.words.get(recording)} 1 ${times} <NA> <NA> ${labels.words.get(label)} <NA> <NA>\n`;
  });
  return { text: lines.join(''), notes: [...ids.notes, ...labels.notes] };
}
