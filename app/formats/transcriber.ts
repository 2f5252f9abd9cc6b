import { byTime, type Micros, type Span } from '../annotation/time.ts';
import { uniqueName } from '../annotation/unique-name.ts';
import type { Line } from './fields.ts';
import type { FileSegment, FileTrack, Format, Reading } from './format.ts';
import { type Attributes, walkXml } from './xml.ts';

/** Transcriber's TRS: who speaks each turn, what is said, the sections and the background. */
export const transcriber = {
  id: 'trs',
  name: 'Transcriber',
  extensions: ['trs'],
  holdsRecordings: false,
  holdsTracks: true,
  read,
} satisfies Format;

interface Turn extends Span {
  readonly speakers: readonly string[];
  /** What is said from each point of synchronisation to the next. */
  readonly phrases: { readonly begin: Micros; text: string }[];
}

function read(text: string, file: string): Reading {
  const [speakers, topics, names] = [new Map<string, string>(), new Map<string, string>(), new Set<string>()];
  const [turns, sections, noises]: [Turn[], FileSegment[], { begin: Micros; label: string }[]] = [[], [], []];
  let turn: Turn | undefined;
  let path: string | undefined;
  const say = (words: string): void => {
    if (turn) turn.phrases[turn.phrases.length - 1].text += words;
  };

  const open = (name: string, attributes: Attributes, line: Line): void => {
    const { id, desc = '', type, time } = attributes;
    const span = (): Span => line.span(line.seconds(attributes.startTime), line.seconds(attributes.endTime));
    switch (name) {
      case 'Trans':
        path = attributes.audio_filename;
        return;
      case 'Speaker': {
        // Two people may have one name.
        const wanted = attributes.name?.trim() || id;
        const unique = names.has(wanted) ? uniqueName(`${wanted} (${id})`, (each) => names.has(each)) : wanted;
        names.add(unique);
        return void speakers.set(id, unique);
      }
      case 'Topic':
        return void topics.set(id, desc);
      case 'Section':
        return void sections.push({
          ...span(),
          label: [type, topics.get(attributes.topic)].filter(Boolean).join(': '),
        });
      case 'Turn': {
        const ids = attributes.speaker?.match(/\S+/g) ?? [];
        const { begin, end } = span();
        turn = { begin, end, speakers: ids.map((each) => speakers.get(each) ?? each), phrases: [{ begin, text: '' }] };
        return void turns.push(turn);
      }
      case 'Sync': {
        const begin = line.seconds(time);
        if (!turn) return;
        return void turn.phrases.push({
          begin: Math.min(Math.max(begin, turn.phrases.at(-1)!.begin), turn.end) as Micros,
          text: '',
        });
      }
      case 'Who':
        return say(` ${turn?.speakers[Number(attributes.nb) - 1] ?? attributes.nb}: `);
      case 'Background':
        return void noises.push({ begin: line.seconds(time), label: attributes.level === 'off' ? '' : (type ?? '') });
      case 'Comment':
        return say(` {${desc}} `);
      case 'Event':
      case 'Vocal':
        return say(` ${eventText(attributes)} `);
    }
  };
  walkXml(text, file, 'Trans', { open, text: say, close: (name) => void (name === 'Turn' && (turn = undefined)) });

  const last = [...turns, ...sections].reduce((latest, { end }) => Math.max(latest, end), 0) as Micros;
  const voices = turns.flatMap(({ begin, end, speakers: own }) =>
    Array.from(new Set(own), (label) => ({ begin, end, label })),
  );
  const said = turns.flatMap(({ phrases, end }) =>
    inSuccession(
      phrases.map(({ begin, text: words }) => ({ begin, label: words.replace(/\s+/g, ' ').trim() })),
      end,
    ),
  );
  const others = Object.entries({
    transcript: said,
    sections,
    background: inSuccession(
      noises.sort((a, b) => a.begin - b.begin),
      last,
    ),
  });
  const tracks: FileTrack[] = [
    { name: 'voices', role: 'voices', segments: voices.sort(byTime) },
    ...others
      .filter(([, segments]) => segments.length > 0)
      .map(([name, segments]): FileTrack => ({ name, role: 'other', layout: 'packed', segments })),
  ];
  return { recordings: [{ id: '', ...(path && { media: { path } }), tracks }], notes: [] };
}

/** Each lasts until the next begins. Those with no label are gaps. */
function inSuccession(starts: readonly { begin: Micros; label: string }[], last: Micros): FileSegment[] {
  return starts.flatMap(({ begin, label }, n) =>
    label ? { begin, end: Math.max(begin, starts[n + 1]?.begin ?? last) as Micros, label } : [],
  );
}

/** As Transcriber shows it: marked for the word before or after, or as the start or end of a stretch. */
function eventText({ desc = '', extent }: Attributes): string {
  if (extent === 'begin') return `[${desc}-]`;
  if (extent === 'end') return `[-${desc}]`;
  return `${extent === 'previous' ? '+' : ''}[${desc}]${extent === 'next' ? '+' : ''}`;
}
