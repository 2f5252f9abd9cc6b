import { decodeHTMLStrict } from 'entities/decode';
import type { FileRecording, FileSegment, FileTrack, Format, Reading, Written } from '../format.ts';
import { defaultTracks, readCues, speechOf, SUBTITLES, writeTimes } from './cues.ts';

const VOICE = /<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>|<\/v>/i;
const TAG = /<\/?(?:[biuc]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>|<[\d:.]+>/gi;
/** Markup, and what reading would trim or take for a gap or a line of times. */
const AWKWARD = /[&<>\r]|(?<=^|\n)(?:\s|\d(?=\d*:))|\s(?=$|\n)/g;
const NAMED: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** The W3C's Web Video Text Tracks. A voice tag becomes a turn of that speaker, with the words as its note. */
export const vtt = {
  id: 'vtt',
  name: 'WebVTT subtitles',
  extensions: ['vtt'],
  holdsRecordings: false,
  holdsTracks: false,
  omits: ['boxes'],
  defaultTracks,
  read,
  write,
} satisfies Format;

function read(text: string, file: string): Reading {
  const [turns, captions]: FileSegment[][] = [[], []];
  const plain = (marked: string = ''): string => decodeHTMLStrict(marked.replace(TAG, '').trim());
  for (const { begin, end, text: marked } of readCues(text, file, 'WebVTT')) {
    // The parts alternate: text, a voice's name, its text, and so on. No name is given after a closing tag.
    const parts = marked.split(VOICE);
    const spoken = new Map<string, string>();
    for (let n = 0; n < parts.length; n += 2) {
      const [voice, words] = [plain(parts[n - 1]), plain(parts[n])];
      if (voice || words) spoken.set(voice, [spoken.get(voice), words].filter(Boolean).join('\n'));
    }
    if (spoken.size === 0) spoken.set('', '');
    for (const [voice, words] of spoken) {
      if (voice === '') captions.push({ begin, end, label: words });
      else turns.push({ begin, end, label: voice, note: words === voice ? '' : words });
    }
  }
  const tracks: FileTrack[] = [];
  if (turns.length > 0) tracks.push({ name: 'voices', role: 'voices', segments: turns });
  if (captions.length > 0 || turns.length === 0) tracks.push({ name: SUBTITLES, layout: 'packed', segments: captions });
  return { recordings: [{ id: '', tracks }], notes: [] };
}

function write(recordings: readonly FileRecording[]): Written {
  const { cues, notes } = speechOf(recordings);
  const blocks = cues.map((cue) => {
    // A turn with no words shows its speaker's name.
    const tag = cue.voice && `<v ${escape(cue.voice).replaceAll('\n', '&#10;')}>`;
    return `\n${writeTimes(cue, '.')}\n${tag}${escape(cue.text || cue.voice)}\n`;
  });
  return { text: `WEBVTT\n${blocks.join('')}`, notes };
}

function escape(text: string): string {
  return text.replace(AWKWARD, (character) => NAMED[character] ?? `&#${character.codePointAt(0)};`);
}
