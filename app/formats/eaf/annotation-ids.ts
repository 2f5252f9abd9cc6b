import type { XmlElement } from '../xml.ts';
import type { Piece } from './piece.ts';

export interface AnnotationIds {
  readonly ids: ReadonlyMap<Piece, string>;
  /** What each imported annotation is now called, by its source and its id there. */
  readonly heirs: ReadonlyMap<string, string>;
  readonly last: number;
}

/** An annotation keeps its id, unless a copy of it has taken that or the schema forbids it. */
export function nameAnnotations(pieces: readonly Piece[], lastUsed: number): AnnotationIds {
  let last = lastUsed;
  for (const { kept } of pieces)
    if (kept && /^a\d{1,15}$/.test(kept.id)) last = Math.max(last, Number(kept.id.slice(1)));
  const [ids, heirs, taken] = [new Map<Piece, string>(), new Map<string, string>(), new Set<string>()];
  for (const piece of pieces) {
    const { kept } = piece;
    const id = kept && /^(?!ts\d+$)[a-z_][\w.-]*$/i.test(kept.id) && !taken.has(kept.id) ? kept.id : `a${++last}`;
    ids.set(piece, id);
    taken.add(id);
    if (kept && !heirs.has(`${kept.source} ${kept.id}`)) heirs.set(`${kept.source} ${kept.id}`, id);
  }
  return { ids, heirs, last };
}

/** A set of links between annotations, without those that have lost an end. */
export function relinked(
  set: XmlElement,
  heirOf: (id: string) => string | undefined,
  linkIds: ReadonlySet<string>,
): XmlElement {
  const gone = new Set<string>();
  const now = (id: string): string | undefined => (linkIds.has(id) ? (gone.has(id) ? undefined : id) : heirOf(id));
  const endsOf = ({ attributes }: XmlElement): [string, (string | undefined)[]][] =>
    ['REF1', 'REF2', 'REFS']
      .filter((key) => key in attributes)
      .map((key) => [key, attributes[key].trim().split(/\s+/).map(now)]);
  // A link may join links, and so be broken by the loss of another.
  for (let count = -1; count < gone.size;) {
    count = gone.size;
    for (const link of set.children)
      if (endsOf(link).some(([, ends]) => ends.includes(undefined))) gone.add(link.attributes.REF_LINK_ID);
  }
  const children = set.children
    .filter(({ attributes }) => !gone.has(attributes.REF_LINK_ID))
    .map((link) => ({
      ...link,
      attributes: {
        ...link.attributes,
        ...Object.fromEntries(endsOf(link).map(([key, ends]) => [key, ends.join(' ')])),
      },
    }));
  return { ...set, children };
}
