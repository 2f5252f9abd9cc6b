import { SaxesParser } from 'saxes';
import { Line } from './fields.ts';

export type Attributes = Readonly<Record<string, string>>;

export interface XmlElement {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

export interface XmlVisitor {
  open(name: string, attributes: Attributes, line: Line): void;
  text(text: string): void;
  close(name: string): void;
}

/** EAF and Transcriber files nest five deep. */
const DEEPEST = 32;

/** Walks a document. Its DTD is passed over, so no entity but XML's own five is ever expanded, and nothing is fetched. */
export function walkXml(text: string, file: string, root: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  // XML allows nothing before its declaration, but editors leave blank lines there.
  const body = text.trimStart();
  const skipped = text.slice(0, text.length - body.length).split('\n').length - 1;
  const here = (): Line => new Line(file, parser.line + skipped);
  let depth = 0;
  parser.on('error', ({ message }) => here().fail(causeOf(message)));
  parser.on('opentag', ({ name, attributes }) => {
    if (depth === 0 && name !== root) here().fail(`the document is <${name.slice(0, 40)}>, and should be <${root}>`);
    if (++depth > DEEPEST) here().fail(`elements are nested more than ${DEEPEST} deep`);
    visitor.open(name, attributes, here());
  });
  parser.on('text', visitor.text);
  parser.on('cdata', visitor.text);
  parser.on('closetag', ({ name }) => {
    depth--;
    visitor.close(name);
  });
  parser.write(body).close();
}

function causeOf(message: string): string {
  const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 100);
  if (cause === 'undefined entity')
    return "it uses an entity that is not one of XML's own, and those are never expanded";
  if (cause.startsWith('unclosed tag')) return `the file is cut short (${cause})`;
  return `this is not well-formed XML (${cause})`;
}

export function element(
  name: string,
  attributes: Attributes,
  content: string | readonly XmlElement[] = '',
): XmlElement {
  const isText = typeof content === 'string';
  return { name, attributes, children: isText ? [] : content, text: isText ? content : '' };
}

/** XML has no way to write these, even as references. */
const UNWRITABLE = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function writable(text: string): string {
  return text.replace(UNWRITABLE, '\ufffd');
}

const ENTITIES: Attributes = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escaped(text: string, special: RegExp): string {
  return writable(text).replace(special, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);
}

export function writeElement({ name, attributes, children, text }: XmlElement, indent: string = ''): string {
  let tag = `${indent}<${name}`;
  for (const key in attributes) tag += ` ${key}="${escaped(attributes[key], /[&<>"\t\n\r]/g)}"`;
  if (children.length === 0) return text === '' ? `${tag}/>\n` : `${tag}>${escaped(text, /[&<>\r]/g)}</${name}>\n`;
  return `${tag}>\n${children.map((child) => writeElement(child, `${indent}    `)).join('')}${indent}</${name}>\n`;
}
