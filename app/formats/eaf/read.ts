import { byTime } from '../../annotation/time.ts';
import type { FileSegment, FileTrack, Reading } from '../format.ts';
import { earlyNote, fromZero } from '../layers.ts';
import { writable, type XmlElement } from '../xml.ts';
import { type KeptAnnotation, type KeptTier, readReceipt, type Receipt, RECEIPT_PROPERTY } from './kept.ts';
import { type Annotation, parseEaf, type Tier } from './parse.ts';
import { childrenNamed, mediaOf, originOf, STEREOTYPES, type Stereotype, typeOf } from './schema.ts';
import { resolveTimes } from './times.ts';
import { entryIds, labelsFrom, vocabularyOfTier } from './vocabulary.ts';

/** Each track keeps the rest of its file, so that any may be deleted or exported alone, up to so many characters in all. */
const KEPT_CHARACTERS = 4_000_000;

interface Source {
  readonly key: string;
  readonly document: XmlElement;
  readonly origin: number;
  readonly altered: ReadonlyMap<string, Receipt['annotations'][number]>;
}

interface Group extends Partial<Omit<Receipt['tracks'][number], 'tiers'>> {
  readonly tiers: Tier[];
}

export function readEaf(text: string, file: string): Reading {
  const parsed = parseEaf(text, file);
  resolveTimes(parsed);
  const { document, receipt } = takeReceipt(parsed.document);
  const media = mediaOf(document);
  const json = JSON.stringify(document);
  const altered = new Map(receipt.annotations.map((each) => [each.id, each]));
  const source = { key: digest(json), document, origin: originOf(media[0]), altered };
  const tracks = groupTiers(parsed.tiers, receipt).map((group, n) =>
    trackFrom(group, source, n * json.length < KEPT_CHARACTERS),
  );

  const path = media[0]?.attributes.MEDIA_URL || media[0]?.attributes.RELATIVE_MEDIA_URL;
  const early = parsed.tiers.flatMap(({ annotations }) => annotations.filter(({ begin }) => begin + source.origin < 0));
  const notes = earlyNote(file, early.length);
  if (media.some((each) => originOf(each) !== source.origin)) {
    notes.push(`The media of ${file} have different offsets. Its times are on the clock of the first, ${path}.`);
  }
  for (const name of parsed.unknown) notes.push(`${file} has <${name}>, which is no part of EAF and is left out.`);
  return { recordings: [{ id: '', ...(path && { media: { path } }), tracks }], notes };
}

function takeReceipt(whole: XmlElement): { document: XmlElement; receipt: Receipt } {
  const [header] = childrenNamed(whole, 'HEADER');
  const property = childrenNamed(header, 'PROPERTY').find(({ attributes }) => attributes.NAME === RECEIPT_PROPERTY);
  const children = whole.children.map((each) =>
    each === header ? { ...header, children: header.children.filter((child) => child !== property) } : each,
  );
  return { document: { ...whole, children }, receipt: readReceipt(property?.text) };
}

/** FNV-1a. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let n = 0; n < text.length; n++) hash = Math.imul(hash ^ text.charCodeAt(n), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Tiers that an export made of one track become that track again, unless they have since been renamed or reassigned. */
function groupTiers(tiers: readonly Tier[], receipt: Receipt): Group[] {
  const signature = ({
    TIER_ID,
    PARTICIPANT,
    ANNOTATOR,
    LINGUISTIC_TYPE_REF,
    PARENT_REF,
  }: Tier['attributes']): string => [TIER_ID, PARTICIPANT, ANNOTATOR, LINGUISTIC_TYPE_REF, PARENT_REF].join('\0');
  const owners = new Map(
    receipt.tracks.flatMap((track) => track.tiers.map((tier, place) => [signature(tier), { track, place }])),
  );
  const ownerOf = (tier: Tier): ReturnType<typeof owners.get> => owners.get(signature(tier.attributes));
  return Array.from(Map.groupBy(tiers, (tier) => ownerOf(tier)?.track ?? tier).values(), (own) => ({
    ...ownerOf(own[0])?.track,
    tiers: own.sort((first, second) => ownerOf(first)!.place - ownerOf(second)!.place),
  }));
}

function trackFrom({ name, role, layout, byLabel, tiers }: Group, source: Source, keepsDocument: boolean): FileTrack {
  const { document } = source;
  const attributes = { ...tiers[0].attributes };
  if (byLabel) delete attributes.PARTICIPANT;
  const ids = entryIds(vocabularyOfTier(document, attributes), attributes.LANG_REF);
  const segments = tiers
    .flatMap(({ annotations }) => annotations.flatMap((each) => segmentFrom(each, ids, source) ?? []))
    .sort(byTime);
  const stereotype = stereotypeOf(tiers[0], document);
  const eaf: KeptTier = {
    source: source.key,
    attributes,
    ...(tiers.length > 1 && { aliases: tiers.slice(1).map((tier) => tier.attributes.TIER_ID) }),
    ...(stereotype && { stereotype }),
    ...(keepsDocument && { document }),
  };
  const vocabulary = ids.size > 0 && {
    closed: true,
    labels: labelsFrom(
      ids,
      segments.map(({ label }) => label),
    ),
  };
  const look = name === undefined ? ({ role: 'other', layout: 'packed' } as const) : { role, layout };
  return { name: name ?? attributes.TIER_ID, ...look, ...vocabulary, segments, extra: { eaf } };
}

/** Where a type names no constraint, the annotations show which is meant. */
function stereotypeOf({ attributes, annotations }: Tier, document: XmlElement): Stereotype | undefined {
  if (!attributes.PARENT_REF) return undefined;
  const declared = typeOf(document, attributes)?.attributes.CONSTRAINTS ?? '';
  if (Object.hasOwn(STEREOTYPES, declared)) return declared as Stereotype;
  if (annotations[0]?.reference === undefined) return 'Included_In';
  const isDivided = new Set(annotations.map(({ parent }) => parent)).size < annotations.length;
  return isDivided ? 'Symbolic_Subdivision' : 'Symbolic_Association';
}

function segmentFrom(annotation: Annotation, entries: ReadonlyMap<string, string>, source: Source): FileSegment | null {
  const { id, attributes, value, parent, untimed } = annotation;
  const span: [number, number] = [annotation.begin + source.origin, annotation.end + source.origin];
  const eaf: KeptAnnotation = { source: source.key, id };
  if (parent) eaf.parent = parent.id;
  if (untimed) eaf.untimed = untimed;
  if (parent || untimed || span[0] < 0 || span[0] === span[1]) eaf.span = span;
  const isImplied =
    !attributes ||
    (Object.keys(attributes).length === 1 && entries.has(value) && attributes.CVE_REF === entries.get(value));
  if (!isImplied) Object.assign(eaf, { attributes, value });

  const altered = source.altered.size > 0 ? source.altered.get(id) : undefined;
  const isAsWritten = altered?.written[0] === span[0] && altered.written[1] === span[1];
  if (isAsWritten && altered.segment === null && value === '') return null;
  const exact = isAsWritten ? altered.segment : null;
  const { begin, end } = fromZero(exact && exact.span[0] <= exact.span[1] ? exact.span : span);
  return { begin, end, label: exact && writable(exact.label) === value ? exact.label : value, extra: { eaf } };
}
