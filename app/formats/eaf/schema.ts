import { type Attributes, element, type XmlElement } from '../xml.ts';

export const STEREOTYPES = {
  Time_Subdivision: "Parts of the parent's time, without gaps",
  Symbolic_Subdivision: 'Ordered parts of the parent, without times',
  Symbolic_Association: 'One annotation for each of the parent, without times',
  Included_In: "Annotations within the parent's time, with gaps allowed",
} as const;

/** How a tier depends on its parent. */
export type Stereotype = keyof typeof STEREOTYPES;

export function isSymbolic(stereotype: Stereotype | undefined): boolean {
  return stereotype === 'Symbolic_Association' || stereotype === 'Symbolic_Subdivision';
}

/** What follows the tiers, in the order that the schema demands, each with the attribute that names it. */
export const DEFINITIONS: Attributes = {
  LINGUISTIC_TYPE: 'LINGUISTIC_TYPE_ID',
  LOCALE: 'LANGUAGE_CODE',
  LANGUAGE: 'LANG_ID',
  CONSTRAINT: 'STEREOTYPE',
  CONTROLLED_VOCABULARY: 'CV_ID',
  LEXICON_REF: 'LEX_REF_ID',
  REF_LINK_SET: 'LINK_SET_ID',
  EXTERNAL_REF: 'EXT_REF_ID',
};

const LINK = 'REF_LINK_ID! REF_LINK_NAME EXT_REF LANG_REF CVE_REF REF_TYPE';

/** The attributes of EAF 3.0, apart from those that are made anew at export. "!" marks the required. */
const ATTRIBUTES = new Map(
  Object.entries({
    ANNOTATION_DOCUMENT: 'AUTHOR! DATE!',
    LICENSE: 'LICENSE_URL',
    HEADER: 'MEDIA_FILE TIME_UNITS',
    MEDIA_DESCRIPTOR: 'MEDIA_URL! RELATIVE_MEDIA_URL MIME_TYPE! TIME_ORIGIN EXTRACTED_FROM',
    LINKED_FILE_DESCRIPTOR: 'LINK_URL! RELATIVE_LINK_URL MIME_TYPE! TIME_ORIGIN ASSOCIATED_WITH',
    PROPERTY: 'NAME',
    TIER: 'TIER_ID! PARTICIPANT ANNOTATOR LINGUISTIC_TYPE_REF DEFAULT_LOCALE PARENT_REF EXT_REF LANG_REF',
    ALIGNABLE_ANNOTATION: 'EXT_REF LANG_REF CVE_REF SVG_REF',
    REF_ANNOTATION: 'EXT_REF LANG_REF CVE_REF',
    LINGUISTIC_TYPE:
      'LINGUISTIC_TYPE_ID! TIME_ALIGNABLE CONSTRAINTS GRAPHIC_REFERENCES CONTROLLED_VOCABULARY_REF EXT_REF LEXICON_REF',
    LOCALE: 'LANGUAGE_CODE! COUNTRY_CODE VARIANT',
    LANGUAGE: 'LANG_ID! LANG_DEF LANG_LABEL',
    CONSTRAINT: 'STEREOTYPE! DESCRIPTION',
    CONTROLLED_VOCABULARY: 'CV_ID! EXT_REF',
    DESCRIPTION: 'LANG_REF',
    CV_ENTRY_ML: 'CVE_ID! EXT_REF',
    CVE_VALUE: 'LANG_REF DESCRIPTION',
    LEXICON_REF: 'LEX_REF_ID! NAME! TYPE! URL! LEXICON_ID! LEXICON_NAME! DATCAT_ID DATCAT_NAME',
    REF_LINK_SET: 'LINK_SET_ID! LINK_SET_NAME EXT_REF LANG_REF CV_REF',
    CROSS_REF_LINK: `${LINK} REF1! REF2! DIRECTIONALITY`,
    GROUP_REF_LINK: `${LINK} REFS!`,
    EXTERNAL_REF: 'EXT_REF_ID! TYPE! VALUE!',
  }).map(([name, list]) => [name, list.split(' ').map((key) => [key.replace('!', ''), key.endsWith('!')] as const)]),
);

export function knownAttributes(name: string, attributes: Attributes): Record<string, string> {
  const known: Record<string, string> = {};
  for (const [key, required] of ATTRIBUTES.get(name) ?? []) {
    if (attributes[key] || required || key in attributes) known[key] = attributes[key] ?? '';
  }
  return known;
}

/** An element of any version as EAF 3.0 has it. The names of elements that it does not have are added to `unknown`. */
export function modernised(old: XmlElement, unknown: Set<string>): XmlElement[] {
  const { name, attributes, text } = old;
  if (!ATTRIBUTES.has(name)) {
    unknown.add(name);
    return [];
  }
  const children = name === 'CONTROLLED_VOCABULARY' ? multilingual(old) : old.children;
  const content = children.length > 0 ? children.flatMap((child) => modernised(child, unknown)) : text;
  const holdsText = /^(LICENSE|PROPERTY|DESCRIPTION|CVE_VALUE|\w+_REF_LINK)$/.test(name);
  return [element(name, knownAttributes(name, attributes), content === text && !holdsText ? '' : content)];
}

/** ISO 639's code for an undetermined language. */
export const NO_LANGUAGE = 'und';

export function vocabularyEntry(id: string, text: string, attributes: Attributes): XmlElement {
  const { EXT_REF, ...own } = attributes;
  const value = element('CVE_VALUE', { LANG_REF: NO_LANGUAGE, ...own }, text);
  return element('CV_ENTRY_ML', { CVE_ID: id, ...(EXT_REF && { EXT_REF }) }, [value]);
}

/** Before version 2.8, a vocabulary had one language and its entries had no ids. */
function multilingual({ attributes: { DESCRIPTION }, children }: XmlElement): XmlElement[] {
  return [
    ...(DESCRIPTION ? [element('DESCRIPTION', { LANG_REF: NO_LANGUAGE }, DESCRIPTION)] : []),
    ...children.map((each, n) =>
      each.name === 'CV_ENTRY' ? vocabularyEntry(`cveid${n}`, each.text, each.attributes) : each,
    ),
  ];
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

const indexes = new WeakMap<XmlElement, Map<string, XmlElement>>();

export function definition(
  document: XmlElement | undefined,
  name: string,
  id: string | undefined,
): XmlElement | undefined {
  if (!document || id === undefined) return undefined;
  if (!indexes.has(document)) {
    const keyOf = (each: XmlElement): string => `${each.name} ${each.attributes[DEFINITIONS[each.name]]}`;
    indexes.set(document, new Map(document.children.map((each) => [keyOf(each), each])));
  }
  return indexes.get(document)!.get(`${name} ${id}`);
}

export function typeOf(document: XmlElement | undefined, tier: Attributes | undefined): XmlElement | undefined {
  return definition(document, 'LINGUISTIC_TYPE', tier?.LINGUISTIC_TYPE_REF);
}

export function mediaOf(document: XmlElement | undefined): XmlElement[] {
  return childrenNamed(childrenNamed(document, 'HEADER')[0], 'MEDIA_DESCRIPTOR');
}

/** Microseconds in EAF's unit of time. */
export const MILLISECOND = 1000;

/** Where in a medium the document's clock starts, in microseconds. */
export function originOf(descriptor: XmlElement | undefined): number {
  return Number(descriptor?.attributes.TIME_ORIGIN ?? 0) * MILLISECOND;
}
