import { existsSync, lstatSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import type { Progress } from '#app/analysers/inputs.ts';
import { cutPointsOf, snapped, type CutPoints } from '#app/analysers/saliency/summary/cut-points.ts';
import { retime } from '#app/analysers/saliency/summary/retime.ts';
import { splicesOf } from '#app/analysers/saliency/summary/splices.ts';
import type { Transcript } from '#app/analysers/saliency/text/transcript.ts';
import type { Media } from '#app/annotation/recording.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import type { Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { writerFor } from '#app/formats/formats.ts';
import type { Speech } from '#app/formats/subtitles/cues.ts';
import { fileFailure } from '../exchange/file-failure.ts';
import { spareSources } from '../exchange/spare-sources.ts';
import { writeExport } from '../exchange/write-export.ts';
import { loadFrameTimes } from '../media/frame-times.ts';
import { checkUnchanged } from '../media/unchanged.ts';
import { summaryExtensions } from './extensions.ts';
import { render } from './render.ts';

export interface Destination {
  readonly media: Media;
  readonly transcript: Transcript | null;
  readonly path: string;
  /** Other files that must not be overwritten. */
  readonly precious: readonly string[];
}

export interface SummaryRequest extends Destination {
  /** Indexes the media's sounds. */
  readonly stream: number;
  readonly pieces: readonly Span[];
  /** In order of time. */
  readonly words: readonly Labelled[];
}

export async function loadCutPoints(media: Media): Promise<CutPoints> {
  return cutPointsOf(media.picture && (await loadFrameTimes(media)), media.duration);
}

function sourcesOf({ media, transcript, precious }: Destination): string[] {
  return [media.path, ...(transcript?.file ? [transcript.file] : []), ...precious];
}

/** Subtitles go beside the summary, under its name, where players look for them. */
function subtitlesPath({ path, transcript }: Destination): string | null {
  return transcript && path.slice(0, -extname(path).length) + (/\.vtt$/i.test(transcript.file ?? '') ? '.vtt' : '.srt');
}

/** Throws the Failure that writing would, before any long work is done. */
export async function checkDestination(destination: Destination): Promise<void> {
  const { media, path } = destination;
  const extensions = summaryExtensions(media);
  if (!extensions.includes(extname(path).toLowerCase())) {
    const either = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensions);
    throw new Failure(`${path} cannot be written: its name must end in ${either}.`);
  }
  await access(dirname(path), constants.W_OK).catch((error: unknown) => {
    throw fileFailure(path, 'written', error);
  });
  await spareSources(path, sourcesOf(destination));
  const subtitles = subtitlesPath(destination);
  const earlier = subtitles && lstatSync(subtitles, { throwIfNoEntry: false });
  if (!earlier) return;
  await spareSources(subtitles, sourcesOf(destination));
  // The user did not choose this name, so only the subtitles of a summary that is being replaced may go.
  if (!existsSync(path) || !earlier.isFile()) {
    throw new Failure(`${subtitles} is in the way of the summary's subtitles: move it, or choose another name.`);
  }
}

/** Renders the pieces, and writes their subtitles. Gives the path of those, if there are any. */
export async function writeSummary(
  request: SummaryRequest,
  progress: Progress,
  signal: AbortSignal,
): Promise<string | null> {
  const { media, transcript, words } = request;
  await checkDestination(request);
  await checkUnchanged(media);
  const points = await loadCutPoints(media);
  const splices = splicesOf(snapped(request.pieces, points));
  if (splices.length === 0)
    throw new Failure(`${request.path} cannot be written: the summary is shorter than a frame.`);
  await render({ ...request, points, splices }, progress, signal);
  const subtitles = subtitlesPath(request);
  if (subtitles)
    await writeExport(subtitles, textOf(retime(transcript!.cues, words, splices), subtitles), sourcesOf(request));
  return subtitles;
}

function textOf(cues: readonly Speech[], path: string): string {
  const segments = cues.map(({ begin, end, voice, text }) => ({ begin, end, label: voice, note: text }));
  return writerFor(path).write([{ id: '', tracks: [{ name: '', role: 'voices', segments }] }], path).text;
}
