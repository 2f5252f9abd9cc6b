import type { FileLabel, FileTrack } from '../format.ts';
import { type Attributes, element, writable, type XmlElement } from '../xml.ts';
import { keptEntry } from './kept.ts';
import { childrenNamed, definition, NO_LANGUAGE, typeOf, vocabularyEntry } from './schema.ts';

export function vocabularyOfTier(
  document: XmlElement | undefined,
  tier: Attributes | undefined,
): XmlElement | undefined {
  return definition(document, 'CONTROLLED_VOCABULARY', typeOf(document, tier)?.attributes.CONTROLLED_VOCABULARY_REF);
}

function valueIn(entry: XmlElement, language: string | undefined): XmlElement | undefined {
  return entry.children.find(({ attributes }) => attributes.LANG_REF === language) ?? entry.children[0];
}

/** The id of the first entry that has each text, in a tier's language. */
export function entryIds(vocabulary: XmlElement | undefined, language: string | undefined): Map<string, string> {
  const ids = new Map<string, string>();
  for (const entry of childrenNamed(vocabulary, 'CV_ENTRY_ML')) {
    const text = valueIn(entry, language)?.text;
    if (text && !ids.has(text)) ids.set(text, entry.attributes.CVE_ID);
  }
  return ids;
}

/** ELAN lets annotations keep values that their vocabulary lacks. They become labels, and stay out of it at export. */
export function labelsFrom(ids: ReadonlyMap<string, string>, used: readonly string[]): FileLabel[] {
  const texts = new Set([...ids.keys(), ...used.filter(Boolean)]);
  return Array.from(texts, (text) => ({ text, extra: { eaf: { entry: ids.get(text) ?? null } } }));
}

/** The track's vocabulary as it is now. That is `original` itself if no label has been added, reworded or removed. */
export function vocabularyFor(
  track: FileTrack,
  original: XmlElement | undefined,
  language: string | undefined,
): XmlElement | undefined {
  const ids = entryIds(original, language);
  if (!track.labels || (ids.size === 0 && !track.closed)) return original;
  const labels = track.labels.filter((label) => label.text !== '' && (keptEntry(label) !== null || !original));
  const texts = new Set(labels.map(({ text }) => text));
  const lost = new Set([...ids].flatMap(([text, id]) => (texts.has(text) ? [] : id)));
  const fresh = labels.filter(({ text }) => !ids.has(text));
  if (original && lost.size === 0 && fresh.length === 0) return original;

  const reworded = new Map<string, string>();
  const added = fresh.filter((label) => {
    const id = keptEntry(label);
    return !(id && lost.delete(id) && reworded.set(id, label.text));
  });
  const children = (original?.children ?? []).flatMap((entry) => {
    const text = reworded.get(entry.attributes.CVE_ID);
    if (text === undefined) return lost.has(entry.attributes.CVE_ID) ? [] : entry;
    const shown = valueIn(entry, language);
    return { ...entry, children: entry.children.map((value) => (value === shown ? { ...value, text } : value)) };
  });
  const taken = new Set(original?.children.map(({ attributes }) => attributes.CVE_ID));
  const [first] = childrenNamed(original, 'CV_ENTRY_ML');
  const LANG_REF = (first && valueIn(first, language)?.attributes.LANG_REF) ?? NO_LANGUAGE;
  let number = 0;
  for (const { text } of added) {
    while (taken.has(`cveid${number}`)) number++;
    children.push(vocabularyEntry(`cveid${number++}`, text, { LANG_REF }));
  }
  return element('CONTROLLED_VOCABULARY', original?.attributes ?? { CV_ID: writable(track.name) }, children);
}
