import { span } from '../annotation/time.ts';
import { uniqueName } from '../annotation/unique-name.ts';
import { type Entry, type Format, lineFailure, readSeconds, writeSeconds, type Written } from './format.ts';

/** The kinds of line that NIST defines besides SPEAKER. They say nothing of who speaks when. */
const OTHER_LINES = /^(SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A\/P)$/i;
const NAME_FIELD = 7;
const FIELDS = 10;

/** NIST's Rich Transcription Time Marked format. */
export const rttm: Format = { name: 'RTTM', extension: 'rttm', holdsTracks: false, read, write };

function read(text: string, file: string): Entry[] {
  return text.split(/\r\n?|\n/).flatMap((line, n) => {
    const fields = line.trim().split(/\s+/);
    const [kind, recording, , onset, length] = fields;
    if (kind === '' || /^[;#]/.test(kind) || OTHER_LINES.test(kind)) return [];
    const fail = (cause: string): never => {
      throw lineFailure(file, n + 1, cause);
    };
    if (kind.toUpperCase() !== 'SPEAKER') fail('this is not a line of RTTM');
    if (fields.length <= NAME_FIELD) fail("the speaker's name, which is the eighth field, is missing");
    // A name of two words would otherwise be cut to its first, and two people taken for one.
    if (fields.length > FIELDS || !/^(<NA>|[\d.]+)$/i.test(fields[NAME_FIELD + 1] ?? '0')) {
      fail('a name in RTTM cannot hold spaces');
    }
    const begin = readSeconds(onset) ?? fail(`"${onset}" is not a time in seconds`);
    const duration = readSeconds(length) ?? fail(`"${length}" is not a duration in seconds`);
    return { recording, track: '', ...span(begin, begin + duration), label: fields[NAME_FIELD] };
  });
}

function write(entries: readonly Entry[]): Written {
  const recordings = asWords(entries.map(({ recording }) => recording));
  const labels = asWords(entries.map(({ label }) => label));
  const lines = entries.map(({ recording, begin, end, label }) => {
    const times = `${writeSeconds(begin)} ${writeSeconds(end - begin)}`;
    return `SPEAKER ${recordings.get(recording)} 1 ${times} <NA> <NA> ${labels.get(label)} <NA> <NA>\n`;
  });
  const notes = [...recordings, ...labels]
    .filter(([name, word]) => name !== word)
    .map(([name, word]) => `A name in RTTM is one word, so "${name}" is written as "${word}".`);
  return { text: lines.join(''), notes };
}

/** One word for each name, and never the same for two. */
function asWords(all: readonly string[]): Map<string, string> {
  const names = new Set(all);
  const taken = new Set(names);
  return new Map(
    names.values().map((name) => {
      if (/^\S+$/.test(name)) return [name, name];
      const word = uniqueName(name.trim().replace(/\s+/g, '_') || 'unlabelled', (each) => taken.has(each));
      taken.add(word);
      return [name, word];
    }),
  );
}
