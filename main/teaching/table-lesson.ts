import { readdirSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { byTime, span } from '#app/annotation/time.ts';
import { lineFailure } from '#app/formats/format.ts';
import { readExamples, type ExampleChoice, type ExampleRow } from '#app/teaching/examples-table.ts';
import { NOTHING_KNOWN, type Lesson, type LessonFile } from '#app/teaching/lesson.ts';
import type { Subject } from '#app/teaching/subject.ts';
import { MEDIA_EXTENSIONS, STILL_EXTENSIONS } from '../exchange/media-files.ts';
import { mediaPath } from '../exchange/naming.ts';
import { readTextFile } from '../exchange/read-index.ts';
import { isOrdinaryFile, placeOfMedia } from '../store/media-place.ts';

export async function lessonInTable(path: string, learns: Subject['learns'], choice: ExampleChoice): Promise<Lesson> {
  const { text, notes } = await readTextFile(path);
  const table = readExamples(text, path, learns, choice);
  const find = mediaFinder(dirname(resolve(path)));
  const byFile = Map.groupBy(table.rows, ({ media, line }) => {
    const place = find(media);
    if (place === undefined) throw lineFailure(path, line, `${media} is not found, starting from the table's folder`);
    return place;
  });
  const files = Array.from(byFile, ([place, rows]) => fileOf(place, rows.toSorted(byTime)));
  return { track: table.track, vocabulary: [], files, notes: [...notes, ...table.notes] };
}

function fileOf(path: string, rows: readonly ExampleRow[]): LessonFile {
  const all = rows.map(({ begin, end, group, says }) => ({ stretch: { ...span(begin, end), group }, says }));
  return {
    ...NOTHING_KNOWN,
    path,
    examples: all.flatMap(({ stretch, says }) => (typeof says === 'string' ? { ...stretch, label: says } : [])),
    background: all.flatMap(({ stretch, says }) => (says === null ? stretch : [])),
    ratings: all.flatMap(({ stretch, says }) => (says && typeof says === 'object' ? { ...stretch, ...says } : [])),
  };
}

/** Also finds a file as another system spells it, or by its recording's id, provided that only one fits. */
function mediaFinder(folder: string): (stated: string) => string | undefined {
  const spelling = (name: string): string => name.normalize().toLowerCase();
  const listings = new Map<string, Map<string, { name: string }[]>>();
  const list = (within: string): Map<string, { name: string }[]> => {
    let names: string[] = [];
    try {
      names = readdirSync(within);
    } catch {
      // Then the file is not found.
    }
    const spellings = names.flatMap((name) => {
      const { name: id, ext } = parse(name);
      const isMedia = [...MEDIA_EXTENSIONS, ...STILL_EXTENSIONS].includes(ext.slice(1).toLowerCase());
      return isMedia ? [name, id].map((each) => ({ name, key: spelling(each) })) : [];
    });
    return Map.groupBy(spellings, ({ key }) => key);
  };
  return (stated) => {
    const places = [stated, mediaPath(stated).replaceAll('\\', '/')].map((each) => placeOfMedia(folder, each));
    const exact = places.find(isOrdinaryFile);
    if (exact) return exact;
    const within = dirname(places[1]);
    if (!listings.has(within)) listings.set(within, list(within));
    const alike = listings.get(within)!.get(spelling(basename(places[1])));
    return alike?.length === 1 ? join(within, alike[0].name) : undefined;
  };
}
