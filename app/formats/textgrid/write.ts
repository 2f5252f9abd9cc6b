import { byTime, MICROS_PER_SECOND, type Micros, toSeconds } from '../../annotation/time.ts';
import type { Labelled } from '../../annotation/segment.ts';
import type { FileRecording, FileTrack, Written } from '../format.ts';
import { hasLanes, isUnmoved, layersOf } from '../layers.ts';
import { intervalText, JOINT, keptSpan, keptTier } from './kept.ts';

interface Tier {
  readonly name: string;
  readonly points: boolean;
  readonly items: readonly Labelled[];
  readonly boundaries: readonly number[];
}

export function writeTextGrid([{ tracks, media }]: readonly FileRecording[]): Written {
  const notes = new Set<string>();
  const tiers = tracks.flatMap((track) => tiersOf(track, notes));
  const times = [0, media?.info?.duration ?? 0];
  const domains = tracks.flatMap((track) => keptTier(track)?.domain ?? times);
  const edges = [
    ...domains,
    ...tiers.flatMap(({ items }) => (items.length > 0 ? [items[0].begin, items.at(-1)!.end] : [])),
  ];
  const begin = edges.reduce((least, each) => Math.min(least, each), edges[0] ?? 0);
  const last = edges.reduce((most, each) => Math.max(most, each), begin);
  // Praat refuses a TextGrid of no length.
  const end = last > begin ? last : begin + MICROS_PER_SECOND;

  const domain = (indent: string): string =>
    `${indent}xmin = ${toSeconds(begin)} \n${indent}xmax = ${toSeconds(end)} \n`;
  const head = `File type = "ooTextFile"\nObject class = "TextGrid"\n\n${domain('')}tiers? <exists> \nsize = ${tiers.length} \nitem []: \n`;
  const body = tiers.map((tier, n) => {
    const [kind, list] = tier.points ? ['TextTier', 'points'] : ['IntervalTier', 'intervals'];
    const items = (tier.points ? tier.items : withGaps(tier, begin, end)).map((item, place) => {
      const fields = tier.points
        ? [`number = ${toSeconds(item.begin)}`, `mark = ${quoted(item.label)}`]
        : [`xmin = ${toSeconds(item.begin)}`, `xmax = ${toSeconds(item.end)}`, `text = ${quoted(item.label)}`];
      return `        ${list} [${place + 1}]:\n${fields.map((field) => `            ${field} \n`).join('')}`;
    });
    const names = `    item [${n + 1}]:\n        class = "${kind}" \n        name = ${quoted(tier.name)} \n`;
    return `${names}${domain('        ')}        ${list}: size = ${items.length} \n${items.join('')}`;
  });
  return { text: head + body.join(''), notes: [...notes] };
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

function legible(text: string, notes: Set<string>): string {
  const plain = text.replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd');
  if (plain !== text)
    notes.add('Praat holds neither carriage returns nor nulls, so they are written as line feeds and "\ufffd".');
  return plain;
}

function tiersOf(track: FileTrack, notes: Set<string>): Tier[] {
  const kept = keptTier(track);
  const given = kept?.renamed?.to === track.name ? kept.renamed.from : track.name;
  const items = track.segments
    .map((segment) => {
      const inFile = keptSpan(segment);
      const [begin, end] = isUnmoved(segment, inFile) ? inFile : [segment.begin, segment.end];
      return { begin: begin as Micros, end: end as Micros, label: legible(segment.label, notes) };
    })
    .sort(byTime);
  if (items.some(({ begin, end, label }) => label === '' && begin < end)) {
    notes.add(
      'To Praat an empty interval is a gap, so a segment with no label is written with a space, and imports as it was.',
    );
  }

  const layered = (name: string, own: readonly Labelled[]): Tier[] => {
    const [intervals, points] = [true, false].map((hasLength) =>
      layersOf(own.filter(({ begin, end }) => begin < end === hasLength)),
    );
    return [...intervals, ...points].map((layer, n) => ({
      name: n === 0 ? name : `${name}${JOINT}${n + 1}`,
      points: n >= intervals.length,
      items: layer,
      boundaries: n === 0 ? (kept?.boundaries ?? []) : [],
    }));
  };
  const name = legible(given, notes);
  const whole = layered(name, items);
  if (whole.length === 0) return [{ name, points: kept?.points ?? false, items, boundaries: kept?.boundaries ?? [] }];
  if (whole.length === 1) return whole;
  const byLabel = [...Map.groupBy(items, ({ label }) => label)];
  const isByLabel = hasLanes(track) && name !== '' && `${name}${JOINT}`.indexOf(JOINT) === name.length;
  const tiers = isByLabel ? byLabel.flatMap(([label, own]) => layered(`${name}${JOINT}${label}`, own)) : whole;
  notes.add(
    `A tier holds intervals or points, without overlap, so "${track.name}" is written as ${tiers.length} tiers, which import as one track.`,
  );
  return tiers;
}

/** An interval tier covers all of its time. */
function withGaps({ items, boundaries }: Tier, begin: number, end: number): Labelled[] {
  const all: Labelled[] = [];
  let [reached, next] = [begin, 0];
  const gap = (to: number): void => {
    if (to > reached) all.push({ begin: reached as Micros, end: (reached = to) as Micros, label: '' });
  };
  const fillTo = (to: number): void => {
    for (; boundaries[next] < to; next++) gap(boundaries[next]);
    gap(to);
  };
  for (const item of items) {
    fillTo(item.begin);
    all.push({ ...item, label: intervalText(item.label) });
    reached = item.end;
  }
  fillTo(end);
  return all;
}
