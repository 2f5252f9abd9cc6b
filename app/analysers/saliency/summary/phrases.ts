import type { Labelled } from '../../../annotation/segment.ts';
import { span, type Span } from '../../../annotation/time.ts';
import { endsClause, sentencesOf } from '../text/words.ts';

/** A sentence of up to this many microseconds is short, and is kept or left out whole. */
export const SHORT_SENTENCE = 5_000_000;
/** In breaking a longer one, a comma counts as a pause of this many microseconds, and the middle as one of so many. */
const [COMMA_PAUSE, MIDDLE_PAUSE] = [300_000, 100_000];

/** Each short sentence, and the parts of each long one, broken at its best pauses. */
export function phrasesOf(words: readonly Labelled[]): Span[] {
  return sentencesOf(words).flatMap(broken);
}

function broken(words: readonly Labelled[]): Span[] {
  const whole = span(words[0].begin, Math.max(...words.map(({ end }) => end)));
  if (words.length === 1 || whole.end - whole.begin <= SHORT_SENTENCE) return [whole];
  const merits = words.slice(1).map(({ begin }, index) => {
    const centrality = 1 - Math.abs((2 * (index + 1)) / words.length - 1);
    return begin - words[index].end + (endsClause(words[index].label) ? COMMA_PAUSE : 0) + MIDDLE_PAUSE * centrality;
  });
  const next = merits.indexOf(Math.max(...merits)) + 1;
  return [...broken(words.slice(0, next)), ...broken(words.slice(next))];
}

/** Spans in order, each with up to `margin` of the pause on either side. Neighbours share a pause equally. */
export function padded(spans: readonly Span[], margin: number): Span[] {
  const room = (gap: number): number => Math.max(0, Math.min(margin, gap / 2));
  return spans.map(({ begin, end }, index) =>
    span(
      begin - room(begin - (spans[index - 1]?.end ?? -Infinity)),
      end + room((spans[index + 1]?.begin ?? Infinity) - end),
    ),
  );
}
