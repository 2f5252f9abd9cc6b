import type { Format } from '../format.ts';
import { readEaf } from './read.ts';
import { writeEaf } from './write.ts';

/** ELAN's annotation format: read in any version, and written in 3.0. */
export const eaf = {
  id: 'eaf',
  name: 'ELAN',
  extensions: ['eaf'],
  holdsRecordings: false,
  holdsTracks: true,
  omits: ['note', 'boxes'],
  read: readEaf,
  write: writeEaf,
} satisfies Format;
