import type { Line } from '../fields.ts';
import { type Attributes, walkXml, type XmlElement } from '../xml.ts';
import { knownAttributes, MILLISECOND, modernised } from './schema.ts';
import { type Slot, Slots } from './slots.ts';

export interface Annotation {
  readonly id: string;
  /** Its slots, if it is alignable. */
  readonly from: Slot | undefined;
  readonly to: Slot | undefined;
  /** The ids of its parent and of the part before it, if it refers. */
  readonly reference: string | undefined;
  readonly previous: string | undefined;
  /** Its other attributes, if it has any. */
  readonly attributes: Attributes | undefined;
  readonly line: Line;
  value: string;
  /** On the document's clock, once times are resolved. */
  begin: number;
  end: number;
  parent: Annotation | undefined;
  untimed: [boolean, boolean] | undefined;
}

export interface Tier {
  readonly attributes: Attributes;
  readonly line: Line;
  readonly annotations: Annotation[];
}

export interface Parsed {
  /** Without its tiers and time slots. */
  readonly document: XmlElement;
  readonly slots: readonly Slot[];
  readonly tiers: readonly Tier[];
  /** Elements that are no part of EAF. */
  readonly unknown: ReadonlySet<string>;
}

/** The schema's limit, in milliseconds: 49 days. */
export const LATEST = 2 ** 32 - 1;

export function parseEaf(text: string, file: string): Parsed {
  const slots = new Slots();
  const tiers: Tier[] = [];
  const top = { name: '', attributes: {} as Attributes, children: [] as XmlElement[], text: '' };
  const open = [top];
  let annotation: Annotation | undefined;
  let [inTier, inValue] = [false, false];

  walkXml(text, file, 'ANNOTATION_DOCUMENT', {
    open(name, attributes, line) {
      switch (name) {
        case 'TIME_ORDER':
        case 'ANNOTATION':
          return;
        case 'TIME_SLOT': {
          const { TIME_SLOT_ID: id = '', TIME_VALUE: value } = attributes;
          const time = value ? milliseconds(value, line) * MILLISECOND : NaN;
          if (time < 0) line.fail(`the time slot "${id}" has a negative time`);
          const slot = slots.named(id);
          if (slot.untimed !== undefined) line.fail(`two time slots are named "${id}"`);
          slot.time = time;
          slot.untimed = !value;
          return void slots.order.push(slot);
        }
        case 'TIER':
          inTier = true;
          return void tiers.push({ attributes: knownAttributes(name, attributes), line, annotations: [] });
        case 'ALIGNABLE_ANNOTATION':
        case 'REF_ANNOTATION':
          if (!inTier) line.fail('this annotation is in no tier');
          annotation = annotationFrom(name, attributes, line, slots);
          return void tiers[tiers.length - 1].annotations.push(annotation);
        case 'ANNOTATION_VALUE':
          inValue = true;
          return;
      }
      if (inValue) line.fail(`an annotation's value holds the element <${name}>, where "<" should be written "&lt;"`);
      const child = { name, attributes: checkedClock(attributes, line), children: [], text: '' };
      open[open.length - 1].children.push(child);
      open.push(child);
    },
    text(part) {
      if (inValue && annotation) annotation.value += part;
      else if (open.length > 2) open[open.length - 1].text += part;
    },
    close(name) {
      if (name === 'ANNOTATION_VALUE') inValue = false;
      else if (name === 'TIER') inTier = false;
      else if (name === open[open.length - 1].name) open.pop();
    },
  });
  const unknown = new Set<string>();
  return { document: modernised(top.children[0], unknown)[0], slots: slots.order, tiers, unknown };
}

function annotationFrom(name: string, all: Attributes, line: Line, slots: Slots): Annotation {
  const refers = name === 'REF_ANNOTATION';
  return {
    id: all.ANNOTATION_ID ?? '',
    from: refers ? undefined : slots.named(all.TIME_SLOT_REF1 ?? ''),
    to: refers ? undefined : slots.named(all.TIME_SLOT_REF2 ?? ''),
    reference: refers ? (all.ANNOTATION_REF ?? '') : undefined,
    previous: refers ? all.PREVIOUS_ANNOTATION : undefined,
    attributes: all.CVE_REF || all.EXT_REF || all.LANG_REF || all.SVG_REF ? knownAttributes(name, all) : undefined,
    line,
    value: '',
    begin: NaN,
    end: NaN,
    parent: undefined,
    untimed: undefined,
  };
}

function milliseconds(text: string, line: Line): number {
  const value = Number(text);
  return Math.abs(value) <= LATEST ? value : line.fail(`"${text.slice(0, 40)}" is not a time in milliseconds`);
}

function checkedClock(attributes: Attributes, line: Line): Attributes {
  const { TIME_UNITS: units, TIME_ORIGIN: origin } = attributes;
  if (units !== undefined && units !== 'milliseconds')
    line.fail(`times are in "${units}", and only milliseconds are read`);
  return origin === undefined
    ? attributes
    : { ...attributes, TIME_ORIGIN: `${Math.round(milliseconds(origin, line))}` };
}
