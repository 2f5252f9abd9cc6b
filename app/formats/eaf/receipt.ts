import { type Attributes, writable } from '../xml.ts';
import type { Receipt } from './kept.ts';
import { type Piece, type PlannedTier, toMillisecond } from './piece.ts';

/** Lists only what reading the tiers would not bring back, so a file that needed no fitting has no receipt. */
export function receiptFor(tiers: ReadonlyMap<PlannedTier, Attributes>, ids: ReadonlyMap<Piece, string>): Receipt {
  const tracks = [...Map.groupBy(tiers.keys(), ({ track }) => track)].flatMap(([{ name, role, layout }, own]) => {
    const isPlain = own.length === 1 && own[0].id === name && (role ?? 'other') === 'other' && layout !== 'lanes';
    return isPlain
      ? []
      : { name, role, layout, byLabel: own[0].label !== undefined, tiers: own.map((tier) => tiers.get(tier)!) };
  });
  const annotations: Receipt['annotations'] = [];
  for (const [{ begin, end, own, segment, unmoved, parent }, id] of ids) {
    // A symbolic annotation that nobody has moved never had times of its own.
    const hasItsTimes = parent
      ? unmoved || (begin === own.begin && end === own.end)
      : begin === toMillisecond(own.begin) && end === toMillisecond(own.end);
    if (segment && hasItsTimes && writable(segment.label) === segment.label) continue;
    annotations.push({
      id,
      written: [begin, end],
      segment: segment && { span: [own.begin, own.end], label: segment.label },
    });
  }
  return { tracks, annotations };
}
