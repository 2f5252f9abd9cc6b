import type { Format } from '../format.ts';
import { readTextGrid } from './read.ts';
import { writeTextGrid } from './write.ts';

/** Praat's tiers of intervals and points: read in long or short form, and written in long. */
export const textGrid = {
  id: 'textgrid',
  name: 'Praat TextGrid',
  extensions: ['TextGrid'],
  holdsRecordings: false,
  holdsTracks: true,
  omits: ['note', 'boxes'],
  read: readTextGrid,
  write: writeTextGrid,
} satisfies Format;
