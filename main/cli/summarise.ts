import { basename, parse } from 'node:path';
import { MODALITIES, EQUAL_WEIGHTS, type Weights } from '#app/analysers/saliency/curves.ts';
import { chooseSummary } from '#app/analysers/saliency/summary/choose.ts';
import { SUMMARY } from '#app/analysers/saliency/summary/summary-track.ts';
import { partOf } from '#app/analysers/saliency/tracks.ts';
import type { Media } from '#app/annotation/recording.ts';
import { totalLength, type Span } from '#app/annotation/time.ts';
import { formatTime } from '#app/annotation/timecode.ts';
import { Failure } from '#app/failure.ts';
import { edl } from '#app/formats/edl.ts';
import { writeExport } from '../exchange/write-export.ts';
import { run as findSaliency } from '../jobs/runners/saliency.ts';
import { probeMedia } from '../media/probe.ts';
import { findTranscript, readTranscript } from '../summary/find-transcript.ts';
import { checkDestination, loadCutPoints, writeSummary } from '../summary/write-summary.ts';
import { onInterrupt } from './interrupt.ts';
import { ProgressBar } from './progress-bar.ts';

const USUAL_RATIO = 0.3;
/** Milliseconds between redrawings of the bar. */
const REDRAW = 100;

interface Options {
  readonly output: string;
  readonly ratio?: number;
  /** In microseconds. */
  readonly length?: number;
  readonly subtitles?: string;
  readonly edl?: string;
  readonly weights?: Weights;
  readonly cutAnywhere?: boolean;
  readonly soundStream?: number;
}

export async function summarise(file: string, options: Options): Promise<void> {
  const { output: path, subtitles, soundStream = 1, weights = EQUAL_WEIGHTS } = options;
  const bar = new ProgressBar();
  const warn = (sentence: string): void => {
    bar.clear();
    console.error(sentence);
  };
  const media = await probeMedia(file);
  const length = lengthFor(media, options);
  const transcript = await (subtitles === undefined ? findTranscript(media, warn) : readTranscript(subtitles, warn));
  const isListOnly = /\.edl$/i.test(path);
  const destination = { media, transcript, path, precious: [] };
  if (!isListOnly) await checkDestination(destination);
  try {
    const task = { media, transcript, options: { soundStream, weights } };
    const found = await findSaliency(task, { progress: showing(bar, 'Finding saliency'), warn });
    if (!MODALITIES.some((name) => weights[name] > 0 && partOf(found, name))) {
      throw new Failure(`${basename(file)} has none of what --weights gives weight to.`);
    }
    const words = partOf(found, 'words')!.segments;
    const wish = { length, words: options.cutAnywhere ? [] : words };
    const { pieces, cuts } = chooseSummary(partOf(found, 'fused')!.curve!, await loadCutPoints(media), wish);
    if (pieces.length === 0) throw new Failure(`A summary of ${basename(file)} cannot be shorter than a frame.`);
    if (cuts) warn(`No whole sentences make ${formatTime(length)}, so the summary cuts into ${cuts}.`);

    const lists = [...(isListOnly ? [path] : []), ...(options.edl ? [options.edl] : [])];
    for (const list of lists) await writeList(list, media, pieces, transcript?.file, warn);
    const request = { ...destination, stream: soundStream - 1, pieces, words };
    const retimed = isListOnly ? null : await writeSummary(request, showing(bar, 'Rendering'), stopSignal());
    bar.clear();
    console.log(`${path}: ${describe(pieces, media)}${retimed ? `, with subtitles in ${retimed}` : ''}`);
  } finally {
    bar.clear();
  }
}

function lengthFor({ path, duration }: Media, { length, ratio = USUAL_RATIO }: Options): number {
  if (length === undefined) return ratio * duration;
  if (length <= duration) return length;
  throw new Failure(
    `${basename(path)} lasts ${formatTime(duration)}, so its summary cannot last ${formatTime(length)}.`,
  );
}

async function writeList(
  path: string,
  media: Media,
  pieces: readonly Span[],
  subtitles: string | undefined,
  warn: (sentence: string) => void,
): Promise<void> {
  const tracks = [{ name: SUMMARY, segments: pieces.map((piece) => ({ ...piece, label: '' })) }];
  const { text, notes } = edl.write([{ id: parse(media.path).name, media: { path: media.path, info: media }, tracks }]);
  await writeExport(path, text, [media.path, ...(subtitles ? [subtitles] : [])]);
  for (const note of notes) warn(note);
}

function describe(pieces: readonly Span[], { duration }: Media): string {
  const share = ((100 * totalLength(pieces)) / duration).toFixed(1);
  const count = `${pieces.length} piece${pieces.length > 1 ? 's' : ''}`;
  return `${formatTime(totalLength(pieces))} of ${formatTime(duration)} (${share}%) in ${count}`;
}

function showing(bar: ProgressBar, activity: string): (share: number) => void {
  let due = 0;
  return (share) => {
    if (performance.now() < due) return;
    due = performance.now() + REDRAW;
    bar.show(Math.min(1, share), null, activity);
  };
}

/** Rendering is stopped in good order, so that it clears away its draft. */
function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  onInterrupt(() => stopping.abort());
  return stopping.signal;
}
