import { support } from '../annotation/time.ts';
import { type Entry, recordingsOf } from './entries.ts';
import { type Line, onChannel, readRecords } from './fields.ts';
import { type FileRecording, type Format, writeSeconds, type Written } from './format.ts';
import { asWords } from './respell.ts';

/** NIST's Un-partitioned Evaluation Map: the stretches of each recording that are to be scored. */
export const uem = {
  id: 'uem',
  name: 'UEM',
  extensions: ['uem'],
  holdsRecordings: true,
  holdsTracks: false,
  read: (text, file) => ({ recordings: recordingsOf(readRecords(text, file, readStretch)), notes: [] }),
  write,
} satisfies Format;

function readStretch(fields: string[], line: Line): Entry {
  if (fields.length !== 4) line.fail('a line of UEM has four fields: recording, channel, begin and end');
  const [recording, channel, begin, end] = fields;
  const stretch = line.span(line.seconds(begin), line.seconds(end));
  return onChannel({ recording, track: 'scored', ...stretch, label: 'scored' }, channel);
}

function write(recordings: readonly FileRecording[]): Written {
  const { words, notes } = asWords(
    recordings.map(({ id }) => id),
    'UEM',
  );
  const lines = recordings.flatMap(({ id, tracks }) =>
    support(tracks[0].segments).map(
      ({ begin, end }) => `${words.get(id)} 1 ${writeSeconds(begin)} ${writeSeconds(end)}\n`,
    ),
  );
  const segments = recordings.flatMap(({ tracks }) => tracks[0].segments);
  const isPlain = segments.length === lines.length && segments.every(({ label }) => label === 'scored');
  const covered = 'UEM holds neither labels nor overlap, so it has the time that the segments cover.';
  return { text: lines.join(''), notes: isPlain ? notes : [...notes, covered] };
}
