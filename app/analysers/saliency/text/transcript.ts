import { Failure } from '../../../failure.ts';
import { listed } from '../../../formats/choose.ts';
import type { FileTrack } from '../../../formats/format.ts';
import { speechOf, type Speech } from '../../../formats/subtitles/cues.ts';

export interface Transcript {
  /** For a sentence: a file's name, "its subtitle stream", "the track “subtitles”". */
  readonly source: string;
  /** The file that it was read from, if any. */
  readonly file?: string;
  /** The track that it was read from, if that was chosen by name. */
  readonly track?: string;
  /** In order of time. */
  readonly cues: readonly Speech[];
}

const USUAL_NAMES = /^(subtitles?|captions?|transcript(ion)?|words|text)\b/i;

/** A voices track has the words in its notes. A few notes are an annotator's remarks. */
export function hasWords({ role, segments }: FileTrack): boolean {
  const written = segments.filter(({ label, note }) => (role === 'voices' ? note : label));
  return written.length > (role === 'voices' ? segments.length / 2 : 0);
}

/** The track of this name. Without one: the voices that carry words, with a track that is named as a transcript is. */
export function transcriptIn(tracks: readonly FileTrack[], name?: string): Transcript | null {
  const worded = tracks.filter(hasWords);
  const usual = [worded.find(({ role }) => role === 'voices'), worded.findLast((each) => USUAL_NAMES.test(each.name))];
  const chosen =
    name === undefined
      ? [...new Set(usual)].flatMap((each) => each ?? [])
      : worded.filter((each) => each.name === name);
  if (name !== undefined && chosen.length === 0) {
    const others = worded.length > 0 ? `: choose among ${listed(worded.map((each) => each.name))}` : '';
    throw new Failure(`There is no track "${name}" with words in it${others}.`);
  }
  if (chosen.length === 0) return null;
  const source = `the track${chosen.length > 1 ? 's' : ''} ${chosen.map((each) => `“${each.name}”`).join(' and ')}`;
  return { source, track: name, cues: speechOf([{ id: '', tracks: chosen }]).cues };
}
