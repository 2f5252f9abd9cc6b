import { decodeHTMLStrict } from 'entities/decode';
import { AV_DISPOSITION_FORCED, AVDISCARD_ALL, AVDISCARD_DEFAULT, AVMEDIA_TYPE_SUBTITLE } from 'node-av/constants';
import { avGetCodecName, type Stream } from 'node-av/lib';
import type { Media } from '#app/annotation/recording.ts';
import { byTime, span } from '#app/annotation/time.ts';
import type { Cue } from '#app/formats/subtitles/cues.ts';
import { Container } from './container.ts';
import { known, MICROSECOND, newPacket } from './ffmpeg.ts';

const MARKUP = /<\/?[a-z\d][^<>]*>|\{\\[^{}]*\}/gi;
/** Fields before the text in a packet of ASS. */
const ASS_FIELDS = 8;

const plain = (packet: Buffer): string => packet.toString().replace(MARKUP, '');
const ass = (packet: Buffer): string =>
  plain(packet).split(',').slice(ASS_FIELDS).join().replace(/\\n/gi, '\n').replaceAll('\\h', ' ');

/** The text of a packet, by codec. node-av has no call for FFmpeg's subtitle decoders. */
const TEXT_OF: Readonly<Record<string, (packet: Buffer) => string>> = {
  subrip: plain,
  text: plain,
  webvtt: (packet) => decodeHTMLStrict(plain(packet)),
  ass,
  ssa: ass,
  // Its length comes first, and styles follow it.
  mov_text: (packet) => (packet.length < 2 ? '' : plain(packet.subarray(2, 2 + packet.readUInt16BE()))),
};

const codecOf = (stream: Stream): string => avGetCodecName(stream.codecpar.codecId) ?? '';

/** A forced stream has only the foreign lines, and English is what the tagger knows. */
function meritOf(stream: Stream): number {
  const isEnglish = /^en(g|-|$)/i.test(stream.metadata?.get('language') ?? '');
  return Number(isEnglish) - 2 * Number(stream.hasDisposition(AV_DISPOSITION_FORCED));
}

/** The cues of a recording's own subtitles, if it has any. "unreadable" if they are pictures, or of a rare kind. */
export function readSubtitleStream({ path }: Media): Cue[] | 'unreadable' {
  using container = new Container(path);
  const { format, origin } = container;
  const all = format.streams.filter(({ codecpar }) => codecpar.codecType === AVMEDIA_TYPE_SUBTITLE);
  const [chosen] = all.filter((each) => Object.hasOwn(TEXT_OF, codecOf(each))).sort((a, b) => meritOf(b) - meritOf(a));
  if (!chosen) return all.length > 0 ? 'unreadable' : [];
  const [{ index, timeBase }, textOf] = [chosen, TEXT_OF[codecOf(chosen)]];
  for (const stream of format.streams) stream.discard = stream.index === index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;

  const cues: Cue[] = [];
  using packet = newPacket();
  for (; format.readFrameSync(packet) >= 0; packet.unref()) {
    if (packet.streamIndex !== index || !packet.data || known(packet.pts) === null) continue;
    packet.rescaleTs(timeBase, MICROSECOND);
    const begin = Number(packet.pts) - origin;
    const [end, text] = [begin + Number(packet.duration), textOf(packet.data).replaceAll('\r', '').trim()];
    if (text !== '' && end > 0) cues.push({ ...span(Math.max(0, begin), end), text });
  }
  return cues.sort(byTime);
}
