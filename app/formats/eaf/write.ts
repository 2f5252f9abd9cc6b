import { Failure } from '../../failure.ts';
import { type FileRecording, writeSeconds, type Written } from '../format.ts';
import { type Attributes, element, writable, writeElement, type XmlElement } from '../xml.ts';
import { nameAnnotations, relinked } from './annotation-ids.ts';
import { Definitions } from './definitions.ts';
import { distinct, headerOf, lastIdOf } from './header.ts';
import { LATEST } from './parse.ts';
import type { Piece, PlannedTier, TimeSlot } from './piece.ts';
import { planTiers } from './plan.ts';
import { receiptFor } from './receipt.ts';
import { childrenNamed, mediaOf, MILLISECOND, originOf } from './schema.ts';

export function writeEaf([{ tracks, media }]: readonly FileRecording[], file: string): Written {
  const notes: string[] = [];
  const tiers = planTiers(tracks, notes);
  const pieces = tiers.flatMap((tier) => tier.pieces);
  const sources = new Map(tiers.flatMap(({ kept }) => (kept?.document ? [[kept.source, kept.document]] : [])));
  const documents = [...sources.values()];
  const { ids, heirs, last } = nameAnnotations(pieces, Math.max(0, ...documents.map(lastIdOf)));

  const slots = [...new Set(pieces.flatMap((piece) => piece.slots ?? []))].sort(
    (first, second) => first.time - second.time,
  );
  const slotIds = new Map(slots.map((slot, n) => [slot, `ts${n + 1}`]));
  const fileOrigin = originOf(mediaOf(documents[0])[0]);
  const origin = Math.min(fileOrigin, slots[0]?.time ?? Infinity);
  if ((slots.at(-1)?.time ?? 0) - origin > LATEST * MILLISECOND)
    throw new Failure(`${file} cannot hold times beyond 49 days.`);
  if (origin < fileOrigin) {
    notes.push(
      `A segment begins before the media offset of ${writeSeconds(fileOrigin)} s, so the offset is now ${writeSeconds(origin)} s. Every annotation keeps its place in the media.`,
    );
  }

  const definitions = new Definitions(sources);
  const typings = definitions.typeTiers(tiers);
  const attributes = new Map(tiers.map((tier) => [tier, tierAttributes(tier, typings.get(tier)!.type, definitions)]));
  const tierElements = tiers.map((tier) => {
    const annotations = tier.pieces.map((piece) =>
      annotationOf(piece, ids, slotIds, ownAttributes(piece, typings.get(tier)!.entries, definitions)),
    );
    return element('TIER', attributes.get(tier)!, annotations);
  });
  const defined = definitions.all((set, source) => {
    const links = childrenNamed(sources.get(source), set.name).flatMap(({ children }) => children);
    const revised = relinked(
      set,
      (id) => heirs.get(`${source} ${id}`),
      new Set(links.map((link) => link.attributes.REF_LINK_ID)),
    );
    const lost = set.children.length - revised.children.length;
    if (lost > 0)
      notes.push(`Links of "${set.attributes.LINK_SET_ID}" to annotations that are gone are left out (${lost}).`);
    return revised;
  });

  const receipt = receiptFor(attributes, ids);
  const root = element('ANNOTATION_DOCUMENT', rootAttributes(documents[0]), [
    ...distinct(documents.flatMap((document) => childrenNamed(document, 'LICENSE'))),
    headerOf({ documents, media, file, advance: fileOrigin - origin, lastId: last, receipt }),
    element(
      'TIME_ORDER',
      {},
      slots.map((slot) => slotOf(slot, slotIds.get(slot)!, origin)),
    ),
    ...tierElements,
    ...defined,
  ]);
  return {
    text: `<?xml version="1.0" encoding="UTF-8"?>\n${writeElement(root)}`,
    notes: [...notes, ...precisionNotes(pieces)],
  };
}

function rootAttributes(document: XmlElement | undefined): Attributes {
  const { AUTHOR = '', DATE = '' } = document?.attributes ?? {};
  const date = DATE.replace(/([+-])(\d:\d\d)$/, '$10$2');
  const isValid =
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/.test(date) && !Number.isNaN(Date.parse(date));
  return {
    AUTHOR,
    DATE: isValid ? date : new Date().toISOString(),
    FORMAT: '3.0',
    VERSION: '3.0',
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
    'xsi:noNamespaceSchemaLocation': 'http://www.mpi.nl/tools/elan/EAFv3.0.xsd',
  };
}

function slotOf({ time, untimed }: TimeSlot, id: string, origin: number): XmlElement {
  return element('TIME_SLOT', {
    TIME_SLOT_ID: id,
    ...(!untimed && { TIME_VALUE: `${(time - origin) / MILLISECOND}` }),
  });
}

function tierAttributes(
  { id, track, kept, parent, label }: PlannedTier,
  type: string,
  definitions: Definitions,
): Attributes {
  const { PARENT_REF: _parent, ...rest } = kept?.attributes ?? {};
  const isPerson = track.role === 'voices' || track.role === 'faces' || track.role === 'people';
  return {
    ...(track.origin?.by === 'annotator' && { ANNOTATOR: writable(track.origin.annotator) }),
    ...definitions.resolved(rest, definitions.documentOf(kept)),
    ...(label && isPerson && { PARTICIPANT: writable(label) }),
    ...(parent && { PARENT_REF: parent.id }),
    LINGUISTIC_TYPE_REF: type,
    TIER_ID: id,
  };
}

function ownAttributes(
  { segment, kept, slots }: Piece,
  entries: ReadonlyMap<string, string>,
  definitions: Definitions,
): Attributes {
  const { CVE_REF, SVG_REF, ...rest } = kept?.attributes ?? {};
  const entry = (kept?.value === segment?.label && CVE_REF) || entries.get(segment?.label ?? '');
  return {
    ...definitions.resolved(rest, definitions.documentOf(kept)),
    ...(entry && { CVE_REF: entry }),
    ...(slots && SVG_REF && { SVG_REF }),
  };
}

function annotationOf(
  piece: Piece,
  ids: ReadonlyMap<Piece, string>,
  slotIds: ReadonlyMap<TimeSlot, string>,
  own: Attributes,
): XmlElement {
  const { slots, parent, previous, segment } = piece;
  const place: Attributes = slots
    ? { TIME_SLOT_REF1: slotIds.get(slots[0])!, TIME_SLOT_REF2: slotIds.get(slots[1])! }
    : { ANNOTATION_REF: ids.get(parent!)!, ...(previous && { PREVIOUS_ANNOTATION: ids.get(previous)! }) };
  const value = element('ANNOTATION_VALUE', {}, segment?.label);
  const attributes = { ANNOTATION_ID: ids.get(piece)!, ...place, ...own };
  return element('ANNOTATION', {}, [element(slots ? 'ALIGNABLE_ANNOTATION' : 'REF_ANNOTATION', attributes, [value])]);
}

function precisionNotes(pieces: readonly Piece[]): string[] {
  const timed = pieces.filter(({ slots }) => slots);
  return [
    timed.some(({ own }) => own.begin % MILLISECOND !== 0 || own.end % MILLISECOND !== 0) &&
      'EAF counts in milliseconds, so times are rounded to the nearest.',
    timed.some(({ own, begin, end }) => own.begin === own.end && begin < end) &&
      'ELAN has no points, so each is written one millisecond long, and imports as a point.',
    pieces.some(({ segment }) => segment && writable(segment.label) !== segment.label) &&
      'XML cannot hold control characters, so ELAN shows "\ufffd" for each. They return on import.',
  ].filter((note) => note !== false);
}
