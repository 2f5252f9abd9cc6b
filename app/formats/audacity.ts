import { toSeconds } from '../annotation/time.ts';
import { Line, linesOf } from './fields.ts';
import type { FileRecording, FileSegment, Format, Reading, Written } from './format.ts';
import { respell } from './respell.ts';

/** The line under a label that gives its band of frequencies. */
const BAND = /^\\\s+(-?[\d.,]+)\s+(-?[\d.,]+)\s*$/;

/** The text file of Audacity's "Export Labels". */
export const audacity = {
  id: 'audacity',
  name: 'Audacity labels',
  extensions: ['txt'],
  holdsRecordings: false,
  holdsTracks: false,
  omits: ['note', 'boxes'],
  recognises: (text) => /^\s*($|-?[\d.,]+[\t ]+-?[\d.,]+(\s|$))/.test(text),
  read,
  write,
} satisfies Format;

function read(text: string, file: string): Reading {
  const segments: FileSegment[] = [];
  linesOf(text).forEach((content, n) => {
    if (content.trim() === '') return;
    const line = new Line(file, n + 1);
    const band = BAND.exec(content)
      ?.slice(1)
      .map((hertz) => Number(hertz.replace(',', '.')));
    if (band) {
      const above = segments.pop() ?? line.fail('these frequencies have no label above them');
      segments.push({ ...above, extra: { audacity: band } });
      return;
    }
    const [, begin, end, label = ''] =
      /^\s*(\S+)\s+(\S+)(?:\s(.*))?$/s.exec(content) ?? line.fail('a label needs a begin and an end');
    segments.push({ ...line.span(line.seconds(begin), line.seconds(end)), label: label.trim() });
  });
  return { recordings: [{ id: '', tracks: [{ name: '', segments }] }], notes: [] };
}

function write([{ tracks }]: readonly FileRecording[]): Written {
  const [{ segments }] = tracks;
  const { words, notes } = respell(
    segments.map(({ label }) => label),
    (label) => label.replace(/[\t\r\n]+/g, ' ').trim(),
    'A label in Audacity is one line, with no tabs and no space at its ends',
  );
  const lines = segments.map(({ begin, end, label, extra }) => {
    const band = extra?.audacity;
    const hasBand = Array.isArray(band) && band.length === 2 && band.every(Number.isFinite);
    const times = [begin, end].map((time) => toSeconds(time).toFixed(6));
    return `${times.join('\t')}\t${words.get(label)}\n${hasBand ? `\\\t${band.join('\t')}\n` : ''}`;
  });
  return { text: lines.join(''), notes };
}
