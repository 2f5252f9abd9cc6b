import { associate, type Association, type AssociationOptions } from '#app/analysers/links/associate.ts';
import { Failure } from '#app/failure.ts';
import type { Entry } from '#app/formats/entries.ts';
import { readIndex } from '../exchange/read-index.ts';
import { inColumns } from './columns.ts';

/** Far more people than one recording holds. More labels than this are a transcript, or shots. */
const MOST_LABELS = 1000;

interface Options extends AssociationOptions {
  readonly recording?: string;
  readonly json?: boolean;
}

export async function associateFiles(voicesPath: string, facesPath: string, options: Options): Promise<void> {
  const heard = await readOneIndex(voicesPath, 'voices', options.recording);
  const seen = await readOneIndex(facesPath, 'faces', options.recording);
  const association = associate(heard, seen, options);
  const links = association.links.map(({ voice, face }) => ({ voice, face }));
  console.log(options.json ? JSON.stringify({ ...association, links }) : asTable(association));
}

async function readOneIndex(path: string, track: string, recording?: string): Promise<Entry[]> {
  let entries = await readIndex(path);
  const several = (field: keyof Entry): boolean => entries.some((entry) => entry[field] !== entries[0][field]);
  if (several('recording') && recording === undefined) {
    throw new Failure(`${path} holds several recordings: choose one with --recording.`);
  }
  if (recording !== undefined && entries.some((entry) => entry.recording !== '')) {
    entries = entries.filter((entry) => entry.recording === recording);
    if (entries.length === 0) throw new Failure(`${path} has no recording named "${recording}".`);
  }
  if (several('track')) {
    entries = entries.filter((entry) => entry.track === track);
    if (entries.length === 0) throw new Failure(`${path} holds several tracks, and none is named "${track}".`);
  }
  if (new Set(entries.map(({ label }) => label)).size > MOST_LABELS) {
    throw new Failure(`${path} has more than ${MOST_LABELS} different labels, which is too many to be people.`);
  }
  return entries;
}

function asTable({ voices, faces, links }: Association): string {
  const [heard, seen] = [new Set(links.map(({ voice }) => voice)), new Set(links.map(({ face }) => face))];
  return inColumns([
    ['voice', 'face', 'confidence'],
    ...links.map(({ voice, face, confidence }) => [voice, face, confidence.toFixed(2)]),
    ...voices.filter((voice) => !heard.has(voice)).map((voice) => [voice, '-', '']),
    ...faces.filter((face) => !seen.has(face)).map((face) => ['-', face, '']),
  ]);
}
