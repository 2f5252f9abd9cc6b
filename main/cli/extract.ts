import { parse, resolve } from 'node:path';
import { findSources, type FoundActivity } from '#app/analysers/sources/find-sources.ts';
import { centreOf } from '#app/analysers/faces/areas.ts';
import { boxAt } from '#app/annotation/box.ts';
import { fromSeconds, span, toSeconds } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { writeTable } from '#app/formats/csv.ts';
import { writeSeconds } from '#app/formats/format.ts';
import { mediaFailure } from '../media/container.ts';
import { probeMedia } from '../media/probe.ts';
import { checkVideoPath } from '../media/write-video.ts';
import { openScene } from '../sources/scene.ts';
import { writeExtract } from '../sources/write-extract.ts';
import { onInterrupt } from './interrupt.ts';
import { ProgressBar } from './progress-bar.ts';

/** The share of the time that finding the sources takes. Cutting them out takes the rest. */
const FINDING_SHARE = 0.3;

interface Options {
  readonly output: string;
  readonly mask?: string;
  readonly from?: number;
  readonly to?: number;
  readonly source?: number;
  readonly soundStream?: number;
}

export async function extract(file: string, options: Options): Promise<void> {
  const { output, mask, from = 0, to = Infinity, source, soundStream = 1 } = options;
  if (to <= from) throw new Failure(`Nothing of ${file} is chosen: --to must be later than --from.`);
  const media = await probeMedia(file);
  const chosen = span(fromSeconds(from), Math.min(fromSeconds(to), media.duration));
  if (chosen.begin >= chosen.end)
    throw mediaFailure(file, `ends at ${toSeconds(media.duration)} seconds, before --from`);
  await checkVideoPath({ path: output, sources: [file], pixels: 'rgb' });
  if (mask !== undefined) {
    await checkVideoPath({ path: mask, sources: [file], pixels: 'grey' });
    if (resolve(mask) === resolve(output)) throw new Failure(`${mask} cannot be both the video and its mask.`);
  }

  const bar = new ProgressBar();
  const show = interruptible((share, activity) => bar.show(share, null, activity));
  const heard = { media, stream: soundStream - 1, channel: null };
  const notes = new Set<string>();
  try {
    const scene = openScene(heard, (sentence) => notes.add(sentence));
    const found = await findSources(scene, chosen, (share) => show(FINDING_SHARE * share, 'Finding the sources'));
    const activities = found.filter(({ label }) => source === undefined || label === `source-${source}`);
    if (source !== undefined && activities.length === 0) throw mediaFailure(file, `has no source ${source}`);
    if (found.length === 0) notes.add(`Nothing in ${file} is seen to make a sound, so the mask is empty.`);
    const request = { ...heard, span: chosen, markings: { activities, strokes: [] }, paths: { cutOut: output, mask } };
    await writeExtract(request, (share) => show(FINDING_SHARE + (1 - FINDING_SHARE) * share, 'Cutting them out'));
    bar.clear();
    process.stdout.write(tableOf(parse(file).name, found));
    for (const note of notes) console.error(note);
  } finally {
    bar.clear();
  }
}

/** The same report, which throws once a signal has come, so that unfinished files are cleared away. */
function interruptible(report: (share: number, activity: string) => void): typeof report {
  let isStopped = false;
  onInterrupt(() => (isStopped = true));
  return (share, activity) => {
    if (isStopped) throw new Failure('Stopped, with nothing written.');
    report(share, activity);
  };
}

function tableOf(recording: string, found: readonly FoundActivity[]): string {
  const rows = found.map(({ begin, end, label, confidence, boxes }) => {
    const { x, y } = centreOf(boxAt(boxes, (begin + end) / 2));
    return [
      recording,
      'sources',
      writeSeconds(begin),
      writeSeconds(end),
      label,
      ...[confidence, x, y].map((each) => each.toFixed(3)),
    ];
  });
  return writeTable([['recording', 'track', 'begin', 'end', 'label', 'confidence', 'x', 'y'], ...rows]);
}
