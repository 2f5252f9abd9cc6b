import { byTime } from '../../annotation/time.ts';
import { uniqueName } from '../../annotation/unique-name.ts';
import type { FileSegment, FileTrack, Reading } from '../format.ts';
import { earlyNote, fromZero } from '../layers.ts';
import { intervalLabel, JOINT, type KeptTier } from './kept.ts';
import { Values } from './values.ts';

interface Tier {
  readonly name: string;
  readonly points: boolean;
  readonly segments: FileSegment[];
  readonly boundaries: number[];
}

export function readTextGrid(text: string, file: string): Reading {
  const values: Values = new Values(text, file);
  if (text.startsWith('ooBinaryFile')) values.fail('this is a binary TextGrid: in Praat, save it as a text file');
  if (!/^\s*(File type\s*=\s*)?"ooTextFile/.test(text))
    values.fail('this is not a TextGrid in long or short text form');
  values.string('the file type');
  const kind = values.string('the class of the object');
  if (kind !== 'TextGrid') values.fail(`this is a ${kind.slice(0, 40)}, not a TextGrid`);
  const domain: KeptTier['domain'] = [values.time('the start time'), values.time('the end time')];
  const tiers: Tier[] = [];
  const count = values.exists('<exists>') ? values.count('the number of tiers') : 0;
  while (tiers.length < count) tiers.push(readTier(values, `tier ${tiers.length + 1}`));
  if (!values.isAtEnd()) values.fail('the file has more tiers or intervals than its sizes say');

  const names = new Set(tiers.map(({ name }) => name));
  const seen = new Set<string>();
  const tracks = groupTiers(tiers).map(({ name: from, lanes, own }, n): FileTrack => {
    const isFree = from !== '' && !seen.has(from);
    const name = isFree ? from : uniqueName(`${from || 'tier'}-${n + 1}`, (each) => names.has(each) || seen.has(each));
    seen.add(name);
    const [{ points, boundaries }] = own;
    const textgrid: KeptTier = { domain, points, boundaries, ...(!isFree && { renamed: { from, to: name } }) };
    const segments = own.flatMap((tier) => tier.segments).sort(byTime);
    return { name, role: 'other', layout: lanes ? 'lanes' : 'packed', segments, extra: { textgrid } };
  });
  const early = tiers.flatMap(({ segments }) => segments.filter(({ extra }) => extra));
  return { recordings: [{ id: '', tracks }], notes: earlyNote(file, early.length) };
}

function readTier(values: Values, place: string): Tier {
  const kind = values.string(`the class of ${place}`);
  const points = kind === 'TextTier';
  if (!points && kind !== 'IntervalTier')
    values.fail(`${place} should be an IntervalTier or a TextTier, not "${kind.slice(0, 40)}"`);
  const tier: Tier = { name: values.string(`the name of ${place}`), points, segments: [], boundaries: [] };
  values.time(`the start time of ${place}`);
  values.time(`the end time of ${place}`);
  let afterGap = false;
  for (let n = 1, count = values.count(`the size of ${place}`); n <= count; n++) {
    const item = `${points ? 'point' : 'interval'} ${n} of ${place}`;
    const begin = values.time(`the time of ${item}`);
    const end = points ? begin : values.time(`the end time of ${item}`);
    if (end < begin) values.fail(`${item} ends before it begins`);
    const text = values.string(`the text of ${item}`);
    const isGap = !points && text === '';
    if (isGap && afterGap) tier.boundaries.push(begin);
    afterGap = isGap;
    if (isGap) continue;
    const early = begin < 0 && { extra: { textgrid: { span: [begin, end] } } };
    tier.segments.push({ ...fromZero([begin, end]), label: points ? text : intervalLabel(text), ...early });
  }
  return tier;
}

/** Neighbouring tiers whose names say that they are one track become that track again. */
function groupTiers(tiers: readonly Tier[]): { name: string; lanes: boolean; own: Tier[] }[] {
  const groups: ReturnType<typeof groupTiers> = [];
  let [stem, layers] = ['', 0];
  for (const tier of tiers) {
    const last = groups.at(-1);
    if (last && tier.name === `${stem}${JOINT}${layers + 1}`) {
      layers++;
      last.own.push(tier);
      continue;
    }
    [stem, layers] = [tier.name, 1];
    const joint = tier.name.indexOf(JOINT);
    const lanes =
      joint > 0 &&
      tier.segments.length > 0 &&
      tier.segments.every(({ label }) => label === tier.name.slice(joint + JOINT.length));
    const name = lanes ? tier.name.slice(0, joint) : tier.name;
    if (lanes && last?.lanes && last.name === name) last.own.push(tier);
    else groups.push({ name, lanes, own: [tier] });
  }
  return groups;
}
