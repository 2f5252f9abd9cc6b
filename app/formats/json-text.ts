import type { z } from 'zod';
import { Failure, messageOf } from '../failure.ts';
import { linesOf } from './fields.ts';
import { lineFailure } from './format.ts';

/** Annotations nest about ten deep. */
const MOST_NESTING = 100;

export function parseJson(text: string, file: string): unknown {
  const lineAt = (position: number): number => linesOf(text.slice(0, position)).length;
  for (let n = 0, depth = 0, isQuoted = false; n < text.length; n++) {
    const character = text[n];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) n += Number(character === '\\');
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MOST_NESTING) {
      throw lineFailure(file, lineAt(n), `it is nested deeper than the limit of ${MOST_NESTING}`);
    }
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 gives a position, or else an excerpt with up to ten characters before the fault.
    const message = messageOf(error);
    const excerpt = /, (\.\.\.)?"(.*)"(\.\.\.)? is not valid JSON$/s.exec(message);
    const stated = /at position (\d+)/.exec(message)?.[1];
    const position = stated ?? (excerpt ? text.indexOf(excerpt[2]) + (excerpt[1] ? 10 : 0) : text.length);
    const [cause] = message.split(/ in JSON| at position|, (?:\.\.\.)?"/);
    throw lineFailure(file, lineAt(Number(position)), `this is not valid JSON (${cause.replace(/\s+/g, ' ')})`);
  }
}

/** Fails by the path to the first value that does not fit. `place` is the path to `value` itself. */
export function shaped<T>(shape: z.ZodType<T>, value: unknown, file: string, place: readonly PropertyKey[] = []): T {
  const { data, error } = shape.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const steps = [...place, ...path].map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  throw new Failure(
    `${file}, at ${steps.join('').replace(/^\./, '') || 'the top'}: ${message.replace(/^./, (first) => first.toLowerCase())}.`,
  );
}
