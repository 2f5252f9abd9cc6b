import { z } from 'zod';
import { boxAt, keysWithin, type BoxKey } from '../../annotation/box.ts';
import { timelineOf, vocabularyOf, type Contents } from '../../annotation/contents.ts';
import { Draft } from '../../annotation/draft.ts';
import { added, changed, removed, type Change } from '../../annotation/edit.ts';
import { newId } from '../../annotation/id.ts';
import { admitLabels } from '../../annotation/label-edits.ts';
import type { Segment } from '../../annotation/segment.ts';
import { fromSeconds, holds, overlap, span, support, type Span } from '../../annotation/time.ts';
import { freeTrackName, newTrack, refuseIfLocked } from '../../annotation/track-edits.ts';
import type { Label, Track } from '../../annotation/track.ts';
import { without } from '../../scoring/regions.ts';
import { meanPoint, type Point } from '../../signal/warp.ts';
import { centreOf } from '../faces/areas.ts';
import type { FoundActivity } from './find-sources.ts';
import type { Activity, CarriedStroke, Markings, Stroke } from './markings.ts';

/** A stroke on a frame where no source is active speaks for this long on each side of it. */
const LONE_REACH = fromSeconds(1);
/** A stroke belongs to a source, and moves with it, within this many sides of its box. */
const CARRYING_REACH = 1.1;
/** What is left of a found segment beside checked ones is dropped if it is shorter than this. */
const SLIVER = fromSeconds(0.1);

const share = z.number().min(0).max(1);
/** What a sources track keeps under `extra.sources`. A project may come from anyone. */
const KEPT = z.object({
  searched: z.array(z.object({ begin: z.int(), end: z.int() })),
  strokes: z.array(
    z.object({
      kind: z.enum(['object', 'background']),
      time: z.int().nonnegative(),
      radius: share,
      points: z.array(z.object({ x: share, y: share })).min(1),
    }),
  ),
});

interface Kept {
  /** Where sources have been looked for. */
  readonly searched: readonly Span[];
  readonly strokes: readonly Stroke[];
}

export function isSourcesTrack(track: Track | undefined): track is Track {
  return track?.extra?.sources !== undefined;
}

export function keptBy({ extra }: Track): Kept {
  return (KEPT.safeParse(extra?.sources).data as Kept | undefined) ?? { searched: [], strokes: [] };
}

function keep(track: Track, fields: Partial<Kept>): Change[] {
  refuseIfLocked(track);
  return [changed('tracks', track, { extra: { ...track.extra, sources: { ...keptBy(track), ...fields } } })];
}

export function isLeftOut(label: Label | undefined): boolean {
  return label?.extra?.sources === 'left out';
}

/** The track's segments that have a place. One that a person made takes it from the nearest of its label. */
export function activitiesOf(contents: Contents, track: Track): (Segment & Activity)[] {
  const { segments } = timelineOf(contents, track.id);
  return segments.flatMap((segment) => {
    if (segment.boxes) return { ...segment, boxes: segment.boxes };
    const gapTo = ({ begin, end }: Span): number => Math.max(begin - segment.end, segment.begin - end);
    const namesakes = segments.filter(({ label, boxes }) => boxes && label === segment.label);
    const boxes = namesakes.sort((first, second) => gapTo(first) - gapTo(second))[0]?.boxes;
    return boxes ? { ...segment, boxes } : [];
  });
}

export function markingsOf(contents: Contents, track: Track): Markings {
  const all = activitiesOf(contents, track);
  const leftOut = new Set(vocabularyOf(contents, track.id).flatMap((label) => (isLeftOut(label) ? label.text : [])));
  const carried = (stroke: Stroke): CarriedStroke[] => {
    const { time } = stroke;
    const middle = meanPoint(stroke.points);
    const remoteness = ({ boxes }: Activity): number => {
      const box = boxAt(boxes, time);
      const centre = centreOf(box);
      return Math.hypot((middle.x - centre.x) / box.width, (middle.y - centre.y) / box.height);
    };
    const [nearest] = all.filter((each) => holds(each, time)).sort((one, other) => remoteness(one) - remoteness(other));
    const { begin, end } = nearest ?? span(Math.max(0, time - LONE_REACH), time + LONE_REACH);
    if (!nearest || !(remoteness(nearest) <= CARRYING_REACH)) return [{ ...stroke, begin, end, carrier: null }];
    if (leftOut.has(nearest.label) && stroke.kind === 'object') return [];
    return [{ ...stroke, begin, end, carrier: { painted: boxAt(nearest.boxes, time), boxes: nearest.boxes } }];
  };
  return {
    activities: all.flatMap(({ begin, end, label, boxes }) => (leftOut.has(label) ? [] : { begin, end, label, boxes })),
    strokes: keptBy(track).strokes.flatMap(carried),
  };
}

export function newSourcesTrack(contents: Contents, recordingId: string): Track {
  const origin = { by: 'analyser', analyser: 'sources', engine: 'synchrony', models: [], settings: {} } as const;
  const name = freeTrackName(contents, 'sources');
  const track = newTrack(contents, { recordingId, name, role: 'other', layout: 'lanes', origin });
  return { ...track, extra: { sources: { searched: [], strokes: [] } } };
}

/** Puts what was found in a span in place of what the machine found there before. What is checked or has a note stays. */
export function takeFound(contents: Contents, track: Track, searched: Span, found: readonly FoundActivity[]): Change[] {
  const met = timelineOf(contents, track.id).segments.filter((each) => overlap(each, searched) > 0);
  const stays = ({ checked, note }: Segment): boolean => checked || note !== '';
  const [staying, stale] = [met.filter(stays), met.filter((each) => !stays(each))];
  const draft = new Draft(contents).make([
    ...keep(track, { searched: support([...keptBy(track).searched, searched]) }),
    ...stale.map((each) => removed('segments', each)),
    ...stale.flatMap((each) => outside(each, [searched])).map((each) => added('segments', { ...each, id: newId() })),
  ]);
  const fresh = found.flatMap((each) => outside(each, support(staying)));
  const taken = new Set(timelineOf(draft.contents, track.id).segments.map(({ label }) => label));
  const names = new Map<string, string>();
  let number = 0;
  for (const label of new Set(fresh.map((each) => each.label))) {
    while (taken.has(`source-${++number}`));
    names.set(label, `source-${number}`);
  }
  const reused = vocabularyOf(contents, track.id).filter((label) => isLeftOut(label) && !taken.has(label.text));
  const fields = { trackId: track.id, checked: false, note: '' };
  return draft.make([
    ...reused.map((label) => setLeftOut(label, false)),
    ...admitLabels(contents, track, [...names.values()]),
    ...fresh.map((each) => added('segments', { ...each, ...fields, id: newId(), label: names.get(each.label)! })),
  ]).changes;
}

/** The parts of a segment that lie in none of some sorted spans. */
function outside<T extends Span & { boxes: readonly BoxKey[] | null }>(segment: T, spans: readonly Span[]): T[] {
  return without([segment], spans)
    .filter(({ begin, end }) => end - begin >= SLIVER)
    .map((part) => ({ ...segment, ...part, boxes: segment.boxes && keysWithin(segment.boxes, part) }));
}

export function addStroke(track: Track, stroke: Stroke): Change[] {
  return keep(track, { strokes: [...keptBy(track).strokes, stroke] });
}

export function removeStrokes(track: Track, within: Span): Change[] {
  const { strokes } = keptBy(track);
  const staying = strokes.filter(({ time }) => !holds(within, time));
  return staying.length < strokes.length ? keep(track, { strokes: staying }) : [];
}

/** Leaves every other source out of the mask, or with null none. Their segments stay. */
export function chooseSource(contents: Contents, track: Track, chosen: string | null): Change[] {
  refuseIfLocked(track);
  return vocabularyOf(contents, track.id).flatMap((label) => {
    const leftOut = chosen !== null && label.text !== chosen;
    return leftOut === isLeftOut(label) ? [] : setLeftOut(label, leftOut);
  });
}

function setLeftOut(label: Label, leftOut: boolean): Change {
  return changed('labels', label, { extra: { ...label.extra, sources: leftOut ? 'left out' : 'kept' } });
}

/** Says that the sound of a segment comes from another place. */
export function moveSource(contents: Contents, { id, trackId, boxes }: Segment & Activity, by: Point): Change[] {
  const segment = timelineOf(contents, trackId).segments.find((each) => each.id === id);
  const moved = boxes.map((key) => ({ ...key, x: key.x + by.x, y: key.y + by.y }));
  return segment ? [changed('segments', segment, { boxes: moved, checked: true })] : [];
}
