import { uniqueName } from '../../annotation/unique-name.ts';
import { type Attributes, element, type XmlElement } from '../xml.ts';
import type { PlannedTier } from './piece.ts';
import {
  childrenNamed,
  definition,
  DEFINITIONS,
  isSymbolic,
  NO_LANGUAGE,
  STEREOTYPES,
  type Stereotype,
  typeOf,
} from './schema.ts';
import { entryIds, vocabularyFor, vocabularyOfTier } from './vocabulary.ts';

/** The attributes that name a definition, and the kind that they name. */
const REFERENCES: Attributes = {
  DEFAULT_LOCALE: 'LOCALE',
  LANG_REF: 'LANGUAGE',
  CONSTRAINTS: 'CONSTRAINT',
  CONTROLLED_VOCABULARY_REF: 'CONTROLLED_VOCABULARY',
  CV_REF: 'CONTROLLED_VOCABULARY',
  LEXICON_REF: 'LEXICON_REF',
  EXT_REF: 'EXTERNAL_REF',
};

/** Kinds whose id says what they mean, so that two files that share an id share the definition. */
const CODES = new Set(['LOCALE', 'LANGUAGE', 'CONSTRAINT']);

export interface Typing {
  readonly type: string;
  /** The ids of its vocabulary's entries, by their text. */
  readonly entries: ReadonlyMap<string, string>;
}

/** The types, vocabularies and so on of the file being written, gathered from those that its tracks came from. */
export class Definitions {
  readonly #documents: ReadonlyMap<string, XmlElement>;
  /** By kind and id. */
  readonly #written = new Map<string, XmlElement>();
  readonly #idsByContent = new Map<string, string>();
  readonly #ids = new Map<XmlElement, string>();

  constructor(documents: ReadonlyMap<string, XmlElement>) {
    this.#documents = documents;
  }

  documentOf(kept: { readonly source: string } | undefined): XmlElement | undefined {
    return kept && this.#documents.get(kept.source);
  }

  /** Tiers whose type is as it was choose first, so that it keeps its name and an altered one takes another. */
  typeTiers(tiers: readonly PlannedTier[]): Map<PlannedTier, Typing> {
    const wishes = [...Map.groupBy(tiers, ({ track }) => track)].flatMap(([track, own]) => {
      const { kept } = own[0];
      const [document, language] = [this.documentOf(kept), kept?.attributes.LANG_REF];
      const original = vocabularyOfTier(document, kept?.attributes);
      const vocabulary = vocabularyFor(track, original, language);
      const entries = entryIds(vocabulary, language);
      const type = typeOf(document, kept?.attributes);
      return own.map((tier) => {
        const fits = type !== undefined && (type.attributes.CONSTRAINTS || undefined) === tier.stereotype;
        return {
          tier,
          document,
          type,
          fits,
          original,
          vocabulary,
          entries,
          rank: Number(!fits) * 2 + Number(vocabulary !== original),
        };
      });
    });
    const typings = new Map<PlannedTier, Typing>();
    for (const { tier, document, type, fits, original, vocabulary, entries } of wishes.sort(
      (a, b) => a.rank - b.rank,
    )) {
      const { CONSTRAINTS: _constraint, CONTROLLED_VOCABULARY_REF: _vocabulary, ...rest } = type?.attributes ?? {};
      const vocabularyId = vocabulary && this.#adopt(vocabulary, document);
      const named =
        fits || !type
          ? tier.kept?.attributes.LINGUISTIC_TYPE_REF
          : `${rest.LINGUISTIC_TYPE_ID} (${tier.stereotype ?? 'independent'})`;
      const attributes = {
        ...this.resolved(rest, document),
        LINGUISTIC_TYPE_ID: named || (vocabularyId ?? 'default-lt'),
        TIME_ALIGNABLE: `${!isSymbolic(tier.stereotype)}`,
        ...(tier.stereotype && this.resolved({ CONSTRAINTS: tier.stereotype }, document)),
        ...(vocabularyId !== undefined && { CONTROLLED_VOCABULARY_REF: vocabularyId }),
      };
      const id = this.#add(element('LINGUISTIC_TYPE', attributes));
      if (fits && !this.#ids.has(type!)) this.#ids.set(type!, id);
      if (original && !this.#ids.has(original)) this.#ids.set(original, vocabularyId!);
      typings.set(tier, { type: id, entries });
    }
    return typings;
  }

  /** Attributes with their references brought into this file. One to something that was never defined is dropped. */
  resolved(attributes: Attributes, document: XmlElement | undefined): Record<string, string> {
    const result = { ...attributes };
    for (const key in attributes) {
      const kind = REFERENCES[key];
      if (!kind) continue;
      const ids = (key === 'EXT_REF' ? attributes[key].split(' ') : [attributes[key]]).flatMap((id) => {
        const target = definition(document, kind, id) ?? implied(kind, id);
        return target ? this.#adopt(target, document) : [];
      });
      if (ids.length > 0) result[key] = ids.join(' ');
      else delete result[key];
    }
    return result;
  }

  /** All of them, the unused too, in the schema's order. `revised` gives a set of links as it now stands. */
  all(revised: (links: XmlElement, source: string) => XmlElement): XmlElement[] {
    const kinds = Object.keys(DEFINITIONS);
    for (const [source, document] of this.#documents) {
      for (const each of kinds.flatMap((kind) => childrenNamed(document, kind))) {
        this.#adopt(each.name === 'REF_LINK_SET' ? revised(each, source) : each, document);
      }
    }
    return [...this.#written.values()].sort((first, second) => kinds.indexOf(first.name) - kinds.indexOf(second.name));
  }

  #adopt(original: XmlElement, document: XmlElement | undefined): string {
    const copy = (each: XmlElement): XmlElement => {
      const attributes = this.resolved(each.attributes, document);
      if (each.name === 'CVE_VALUE' || each.name === 'DESCRIPTION') {
        attributes.LANG_REF ??= this.resolved({ LANG_REF: NO_LANGUAGE }, document).LANG_REF;
      }
      return { ...each, attributes, children: each.children.map(copy) };
    };
    if (!this.#ids.has(original)) this.#ids.set(original, this.#add(copy(original)));
    return this.#ids.get(original)!;
  }

  #add(wanted: XmlElement): string {
    const { name, attributes } = wanted;
    const key = DEFINITIONS[name];
    const content = JSON.stringify(
      CODES.has(name) ? [name, attributes[key]] : [name, Object.entries(attributes).sort(), wanted.children],
    );
    if (this.#idsByContent.has(content)) return this.#idsByContent.get(content)!;
    // Codes are XML ids, of which a document has one set: "en" cannot be both a locale and a language.
    const scope = name === 'LINGUISTIC_TYPE' || name === 'CONTROLLED_VOCABULARY' ? name : 'id';
    const id = uniqueName(attributes[key], (each) => this.#written.has(`${scope} ${each}`));
    this.#written.set(`${scope} ${id}`, { ...wanted, attributes: { ...attributes, [key]: id } });
    this.#idsByContent.set(content, id);
    return id;
  }
}

/** What a code means even where a file does not define it. */
function implied(kind: string, id: string): XmlElement | undefined {
  if (!CODES.has(kind) || !/^[a-z][\w.-]*$/i.test(id)) return undefined;
  const meaning = kind === 'CONSTRAINT' &&
    Object.hasOwn(STEREOTYPES, id) && { DESCRIPTION: STEREOTYPES[id as Stereotype] };
  return element(kind, { [DEFINITIONS[kind]]: id, ...meaning });
}
