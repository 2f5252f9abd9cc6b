import { support, toSeconds } from '../annotation/time.ts';
import type { FileRecording, Format, Written } from './format.ts';

/** For sound alone, and for annotations that come without their media. */
const USUAL_FRAME_RATE = 25;
/** The format numbers its events with three digits. */
const MOST_EVENTS = 999;

/** A CMX 3600 edit decision list: the spans of a track, cut together in order. */
export const edl = {
  id: 'edl',
  name: 'Edit decision list (CMX 3600)',
  extensions: ['edl'],
  holdsRecordings: false,
  holdsTracks: false,
  defaultTracks: (tracks) => tracks.filter(({ name }) => name === 'summary'),
  write,
} satisfies Format;

function write([{ id, media, tracks }]: readonly FileRecording[]): Written {
  const info = media?.info;
  const rate = info?.picture?.frameRate ?? USUAL_FRAME_RATE;
  const base = Math.max(1, Math.round(rate));
  const timecode = (frame: number): string =>
    [frame / base / 3600, (frame / base / 60) % 60, (frame / base) % 60, frame % base]
      .map((part) => String(Math.floor(part)).padStart(2, '0'))
      .join(':');
  const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
  const clip = oneLine(media?.path.split(/[\\/]/).at(-1) ?? id);
  const channels = info && !info.picture ? 'A' : info?.sounds.length === 0 ? 'V' : 'B';

  const cuts = support(tracks[0].segments)
    .map(({ begin, end }) => [begin, end].map((time) => Math.round(toSeconds(time) * rate)))
    .filter(([first, last]) => last > first);
  let recorded = 0;
  const events = cuts.map(([first, last], index) => {
    const times = [first, last, recorded, (recorded += last - first)].map(timecode).join(' ');
    return `${String(index + 1).padStart(3, '0')}  AX       ${channels}     C        ${times}\n* FROM CLIP NAME: ${clip}\n`;
  });

  const notes: string[] = [];
  if (!info?.picture) notes.push(`With no picture to go by, the EDL counts ${USUAL_FRAME_RATE} frames a second.`);
  if (events.length > MOST_EVENTS)
    notes.push(`The EDL has ${events.length} events, and some editors read only ${MOST_EVENTS}.`);
  return { text: [`TITLE: ${oneLine(`${id} ${tracks[0].name}`)}\nFCM: NON-DROP FRAME\n`, ...events].join('\n'), notes };
}
