import { z } from 'zod';
import { ROWS, text } from '../annotation/row-shapes.ts';
import { GROUPINGS, type Grouping } from './groups.ts';
import { reportShape } from './report.ts';

/** All that is said of a taught model, besides its parameters. */
export const cardShape = z.object({
  subject: text,
  needs: z.enum(['sound', 'picture']),
  /** Where its proposals go, unless another track is named. */
  track: text.regex(/\S/),
  /** The colours and keys that a new track gives its labels. */
  vocabulary: z.array(ROWS.labels.pick({ text: true, colour: true, key: true })),
  grouping: z.enum(GROUPINGS),
  report: reportShape,
});

export type Card = z.infer<typeof cardShape>;

const HELD_OUT: Record<Grouping, string> = {
  group: 'No speaker or group was both taught and tested.',
  file: 'No file was both taught and tested.',
  example: 'Examples from one file were both taught and tested, so other recordings may do worse.',
};

/** How the score was reached. */
export function trialOf({ report, grouping }: Card): string {
  return `Cross-validated in ${report.folds} folds. ${HELD_OUT[grouping]}`;
}

/** What is said of a model of words that learnt no lips. Null for any other. */
export function lipsLacking({ report }: Card): string | null {
  return report.kind === 'classes' && report.readsLips === false
    ? 'It reads from the sound alone, as no mouth was seen in most of the examples.'
    : null;
}

/** Where the phones go that belong to the words of a track. */
export function phoneTrackFor(track: string): string {
  return `${track.replace(/(^|\s)words$/i, '')} phones`.trim();
}

export function labelsOf({ report }: Card): readonly string[] {
  return report.kind === 'classes' ? report.labels : [];
}
