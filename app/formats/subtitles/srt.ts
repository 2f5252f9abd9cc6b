import type { FileRecording, Format, Reading, Written } from '../format.ts';
import { defaultTracks, readCues, speechOf, SUBTITLES, writeTimes } from './cues.ts';

const STYLING = /<\/?(?:[bius]|font(?:\s[^<>]*)?)>|\{\\[^{}]*\}|^X1:\d+ [ XY\d:]+\n/gi;

/**
 * SRT has no escapes. This character shows as nothing, and breaks up text that would be taken for the format's own.
 * Reading takes one from each run of them.
 */
const JOINER = '\u2060';
/** In a line: before space or a time at its start, after space at its end, and inside an arrow or a tag. */
const AWKWARD =
  /^(?=\s|$|-?\d+:|X1:)|(?<=\s)$|(?<=-)(?=>)|(?<=<)(?=\/?(?:[bius]>|font))|(?<=\{)(?=\\)|(?<=\d:)(?=\d+:\d+[.,])/gi;

/** SubRip subtitles. */
export const srt = {
  id: 'srt',
  name: 'SRT subtitles',
  extensions: ['srt'],
  holdsRecordings: false,
  holdsTracks: false,
  omits: ['boxes'],
  defaultTracks,
  read,
  write,
} satisfies Format;

function read(text: string, file: string): Reading {
  let isStyled = false;
  const segments = readCues(text, file, 'SRT').map(({ begin, end, text: styled }) => {
    const plain = styled.replace(STYLING, '');
    isStyled ||= plain !== styled;
    return { begin, end, label: plain.trim().replace(/\u2060(\u2060*)/g, '$1') };
  });
  return {
    recordings: [{ id: '', tracks: [{ name: SUBTITLES, layout: 'packed', segments }] }],
    notes: isStyled ? [`The styling in ${file}, such as italics, is left out.`] : [],
  };
}

function write(recordings: readonly FileRecording[]): Written {
  const { cues, notes } = speechOf(recordings);
  const said = new Set(notes);
  const blocks = cues.map((cue, n) => {
    const text = [cue.voice, cue.text].filter(Boolean).join(': ');
    const lines = text === '' ? [] : text.split(/\r\n?|\n/);
    const safe = lines.map((line) => line.replace(/\u2060+/g, `$&${JOINER}`).replace(AWKWARD, JOINER)).join('\n');
    if (text.includes('\r')) said.add('Carriage returns in labels are written as line breaks.');
    if (safe !== lines.join('\n')) {
      said.add('Text that SRT would take for a tag, a time or a gap gets an invisible mark, which importing removes.');
    }
    return `${n + 1}\n${writeTimes(cue, ',')}\n${safe}\n\n`;
  });
  return { text: blocks.join(''), notes: [...said] };
}
