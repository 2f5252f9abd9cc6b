import type { FileMedia } from '../format.ts';
import { type Attributes, element, writable, type XmlElement } from '../xml.ts';
import { type Receipt, RECEIPT_PROPERTY } from './kept.ts';
import { childrenNamed, mediaOf, MILLISECOND, originOf } from './schema.ts';

/** ELAN numbers new annotations from this property. */
const LAST_ID = 'lastUsedAnnotationId';

const MIME_TYPES: Attributes = {
  wav: 'audio/x-wav',
  mp4: 'video/mp4',
  mpg: 'video/mpeg',
  mpeg: 'video/mpeg',
  mov: 'video/quicktime',
};

export interface HeaderPlan {
  /** Those that the tracks came from. The first gives the media. */
  readonly documents: readonly XmlElement[];
  readonly media: FileMedia | undefined;
  readonly file: string;
  /** How much earlier than in the first document the clock starts, in microseconds. */
  readonly advance: number;
  readonly lastId: number;
  readonly receipt: Receipt;
}

export function headerOf({ documents, media, file, advance, lastId, receipt }: HeaderPlan): XmlElement {
  const headers = documents.flatMap((document) => childrenNamed(document, 'HEADER'));
  const gathered = (name: string): XmlElement[] => distinct(headers.flatMap((header) => childrenNamed(header, name)));
  const described = mediaOf(documents[0]);
  const descriptors = [
    ...(described.length === 0 && media ? [describe(media, file)] : described),
    ...gathered('LINKED_FILE_DESCRIPTOR'),
  ].map((each) =>
    advance === 0
      ? each
      : element(each.name, { ...each.attributes, TIME_ORIGIN: `${(originOf(each) - advance) / MILLISECOND}` }),
  );
  const properties = gathered('PROPERTY').filter(({ attributes }) => attributes.NAME !== LAST_ID);
  properties.push(element('PROPERTY', { NAME: LAST_ID }, `${lastId}`));
  if (receipt.tracks.length + receipt.annotations.length > 0) {
    const json = JSON.stringify(receipt).replace(/[\ufffe\uffff]/g, (each) => `\\u${each.charCodeAt(0).toString(16)}`);
    properties.push(element('PROPERTY', { NAME: RECEIPT_PROPERTY }, json));
  }
  return element('HEADER', { MEDIA_FILE: '', TIME_UNITS: 'milliseconds', ...headers[0]?.attributes }, [
    ...descriptors,
    ...properties,
  ]);
}

export function lastIdOf(document: XmlElement): number {
  const property = childrenNamed(childrenNamed(document, 'HEADER')[0], 'PROPERTY').find(
    ({ attributes }) => attributes.NAME === LAST_ID,
  );
  return /^\d{1,9}$/.test(property?.text ?? '') ? Number(property!.text) : 0;
}

export function distinct(elements: readonly XmlElement[]): XmlElement[] {
  return [...new Map(elements.map((each) => [JSON.stringify(each), each])).values()];
}

function describe({ path, info }: FileMedia, file: string): XmlElement {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  const MIME_TYPE = Object.hasOwn(MIME_TYPES, extension)
    ? MIME_TYPES[extension]
    : info?.picture
      ? 'video/*'
      : 'audio/*';
  if (/^\w{2,}:/.test(path)) return element('MEDIA_DESCRIPTOR', { MEDIA_URL: path, MIME_TYPE });
  const [steps, folder] = [path.split(/[\\/]/), file.split(/[\\/]/).slice(0, -1)];
  const isAbsolute = /^(\w:)?$/.test(steps[0]);
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  const up = shared < folder.length ? folder.slice(shared).map(() => '..') : ['.'];
  return element('MEDIA_DESCRIPTOR', {
    MEDIA_URL: isAbsolute ? `file://${steps[0] && '/'}${asUrl(steps)}` : asUrl(steps),
    MIME_TYPE,
    ...(isAbsolute && shared > 0 && { RELATIVE_MEDIA_URL: asUrl([...up, ...steps.slice(shared)]) }),
  });
}

/** ELAN writes spaces and accents as they are. Only what the schema's URI cannot hold is escaped. */
function asUrl(steps: readonly string[]): string {
  return writable(steps.join('/')).replace(/[%#?[\]]/g, encodeURIComponent);
}
