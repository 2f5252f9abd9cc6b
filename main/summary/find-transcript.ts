import { readdir } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { transcriptIn, type Transcript } from '#app/analysers/saliency/text/transcript.ts';
import type { Media } from '#app/annotation/recording.ts';
import { Failure } from '#app/failure.ts';
import type { Warn } from '../media/damage.ts';
import { readSubtitleStream } from '../media/subtitle-stream.ts';

/** What follows a recording's name in that of its subtitles, in order of preference. */
const SUFFIXES = ['.en', '.eng', '.en-us', '.en-gb', ''].flatMap((language) => [`${language}.srt`, `${language}.vtt`]);

/** The words of an annotation file: its transcript, or else its only track. Null if it is empty. */
export async function readTranscript(file: string, warn: Warn): Promise<Transcript | null> {
  const { readAnnotations } = await import('../exchange/read-index.ts');
  const { recordings, notes } = await readAnnotations(file);
  if (recordings.length > 1) throw new Failure(`${file} is about several recordings, so it cannot be the text of one.`);
  const tracks = recordings[0]?.tracks ?? [];
  // Speech recognisers write such a file for a recording in which nobody speaks.
  if (tracks.every(({ segments }) => segments.length === 0)) {
    warn(`${file} holds no subtitles.`);
    return null;
  }
  const found = transcriptIn(tracks) ?? transcriptIn(tracks.length === 1 ? [{ ...tracks[0], name: 'text' }] : []);
  if (!found) throw new Failure(`${file} has no subtitles, nor a track that is named "transcript".`);
  for (const note of notes) warn(note);
  return { source: basename(file), file, cues: found.cues };
}

/** The subtitles that lie beside a recording under its name, or else those inside it. */
export async function findTranscript(media: Media, warn: Warn): Promise<Transcript | null> {
  const { dir, name, base } = parse(media.path);
  const beside = (await readdir(dir).catch(() => [])).filter((each) => each.startsWith(name));
  for (const file of SUFFIXES.flatMap((suffix) =>
    beside.filter((each) => each.slice(name.length).toLowerCase() === suffix),
  )) {
    try {
      const transcript = await readTranscript(join(dir, file), warn);
      if (transcript) return transcript;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      warn(`${error.message} It is not used.`);
    }
  }
  const cues = readSubtitleStream(media);
  if (cues === 'unreadable')
    warn(`The subtitles in ${base} are pictures, or of another kind that cannot be read as text.`);
  else if (cues.length > 0) return { source: 'its subtitle stream', cues: cues.map((cue) => ({ ...cue, voice: '' })) };
  return null;
}
