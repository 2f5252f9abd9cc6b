import { isNumbered } from '../annotation/label-edits.ts';
import type { Span } from '../annotation/time.ts';
import { uniqueName } from '../annotation/unique-name.ts';
import type { Runs } from './runs.ts';
import { bestPartners, sharedTime } from './shared-time.ts';

/** Whether two sides mean the same by a label when they spell it alike, or when they use it at the same times. */
export type Matching = 'name' | 'time';

/** Names say nothing if a side merely numbers its people, or if the sides have no name in common. */
export function usualMatching(first: readonly string[], second: readonly string[]): Matching {
  return [...first, ...second].some(isNumbered) || new Set(first).isDisjointFrom(new Set(second)) ? 'time' : 'name';
}

/** The second side with its labels as the first would call them. One with no partner gets a name of its own. */
export function inWordsOf(first: Runs, second: Runs, region: readonly Span[], matching: Matching): Runs {
  if (matching === 'name') return second;
  const partners = bestPartners(sharedTime(first, second, region));
  const theirs = new Set(first.labels);
  const taken = new Set([...first.labels, ...second.labels]);
  const labels = second.labels.map((label, code) => {
    const partner = partners.indexOf(code);
    if (partner >= 0) return first.labels[partner];
    const name = theirs.has(label) ? uniqueName(label, (each) => taken.has(each)) : label;
    taken.add(name);
    return name;
  });
  return { ...second, labels };
}

/** Names a set of labels, whatever their order. */
export function categoryOf({ labels }: Runs, state: readonly number[]): string {
  return JSON.stringify(state.map((code) => labels[code]).sort());
}
