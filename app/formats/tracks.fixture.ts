import fc from 'fast-check';
import { byTime } from '../annotation/time.ts';

const PIECES = [
  ...`a2!"'&<>\\ \t\r\n\0\v\uffffé語😀`,
  '""',
  ']]>',
  '&amp;',
  '<exists>',
  'text = "',
  'item [2]:',
  ' // ',
  ' // 2',
];

/** Tracks that overlap, touch and hold points, with times in whole steps and labels that match no `except`. */
export function awkwardTracks(step, except = /$./) {
  const text = fc.string({ unit: fc.constantFrom(...PIECES.filter((piece) => !except.test(piece))), maxLength: 3 });
  const segment = fc.tuple(fc.nat(40), fc.nat(12), fc.oneof(text, fc.constantFrom('Ana', 'Ben', '2')));
  const segments = fc
    .array(segment, { maxLength: 12 })
    .map((all) =>
      all
        .map(([begin, length, label]) => ({ begin: begin * 333 * step, end: (begin + length) * 333 * step, label }))
        .sort(byTime),
    );
  const name = fc.oneof(
    text.filter((each) => each !== '' && !each.includes(' // ')),
    fc.constantFrom('v', 'v-2', 'v (Ana)'),
  );
  const track = fc.record({
    name,
    segments,
    role: fc.constantFrom('voices', 'other'),
    layout: fc.constantFrom('lanes', 'packed'),
    closed: fc.boolean(),
  });
  return fc.uniqueArray(track, { selector: (each) => each.name, minLength: 1, maxLength: 3 }).map((all) =>
    all.map((each) => ({
      ...each,
      labels: [...new Set(each.segments.map(({ label }) => label))].map((label) => ({ text: label })),
    })),
  );
}

/** Each track's name and segments, whatever their order. */
export function contents(tracks) {
  return tracks.map(({ name, segments }) => [
    name,
    segments.map(({ begin, end, label }) => `${begin} ${end} ${label}`).sort(),
  ]);
}
