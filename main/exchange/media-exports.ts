import { analysedSound } from '#app/annotation/analysed-sound.ts';
import type { FrameTimes } from '#app/annotation/frames.ts';
import type { Media, Recording } from '#app/annotation/recording.ts';
import { Failure } from '#app/failure.ts';
import { chooseFor } from '#app/formats/choose.ts';
import { writeAva, writeMot } from '#app/formats/face-boxes.ts';
import type { FileRecording, FileTrack, Format, Written } from '#app/formats/format.ts';
import { fileRecordingOf } from '#app/formats/from-annotations.ts';
import type { ClipRequest } from '../media/clip.ts';
import type { Project } from '../store/project.ts';
import { withoutUnchecked } from './checked-only.ts';
import { writeClips } from './write-clips.ts';
import { writeExport } from './write-export.ts';

/** The exports that read the media as well as the annotations. Clips go into a folder, which has no extension. */
export const MEDIA_EXPORTS: readonly Format[] = [
  {
    id: 'ava',
    name: 'AVA-ActiveSpeaker CSV',
    extensions: ['csv'],
    holdsRecordings: true,
    holdsTracks: false,
    defaultRole: 'faces',
  },
  { id: 'mot', name: 'MOT', extensions: ['txt'], holdsRecordings: false, holdsTracks: false, defaultRole: 'faces' },
  { id: 'clips', name: 'Sound clips', extensions: [], holdsRecordings: true, holdsTracks: false },
];

export function mediaExport(id: string | undefined): Format | undefined {
  return MEDIA_EXPORTS.find((each) => each.id === id?.toLowerCase());
}

/** The part that needs FFmpeg, which the window keeps in a process of its own. */
export interface MediaWork {
  frameTimes(media: Media): Promise<FrameTimes>;
  clip(request: ClipRequest): Promise<void>;
}

/** Loads FFmpeg when first asked, so that other exports start without it. */
const IN_THIS_PROCESS: MediaWork = {
  frameTimes: async (media) => (await import('../media/frame-times.ts')).loadFrameTimes(media),
  clip: async (request) => (await import('../media/clip.ts')).writeClip(request),
};

export interface MediaExportRequest {
  readonly work?: MediaWork;
  readonly format: Format;
  readonly recordings: readonly Recording[];
  readonly track: string | undefined;
  readonly checked: boolean;
  readonly path: string;
  /** Files that must not be overwritten. */
  readonly precious: readonly string[];
}

export async function exportWithMedia(
  project: Project,
  { format, recordings, track, checked, path, precious, work = IN_THIS_PROCESS }: MediaExportRequest,
): Promise<string[]> {
  const all = recordings.map((recording) => fileRecordingOf(recording, project.annotations(recording.id)));
  const chosen = chooseFor(format, all, track, project.path);
  const wholes = new Map(all.map((whole) => [whole.id, whole]));
  const missing = new Set(project.recordings().flatMap((entry) => (entry.missing ? entry.id : [])));
  const sources = (checked ? withoutUnchecked(chosen.recordings, path) : chosen.recordings).map(({ id, tracks }) => {
    const { media } = project.recording(id);
    if (!media || missing.has(id))
      throw new Failure(`${path} needs the media of "${id}": add that file to ${project.path}.`);
    if (format.id === 'clips' ? media.sounds.length === 0 : !media.picture) {
      throw new Failure(
        `${media.path} has no ${format.id === 'clips' ? 'sound' : 'picture'}, so ${path} cannot be made from it.`,
      );
    }
    const [own] = tracks;
    const isFoundVoices = own.role === 'voices' && own.origin?.by === 'analyser';
    return { id, media, stream: analysedSound(media, isFoundVoices ? [own] : wholes.get(id)!.tracks), track: own };
  });
  // That the other tracks are left out goes without saying.
  const notes = all.flatMap(({ id }) =>
    sources.some((each) => each.id === id) ? [] : `"${id}" has no such track, and is left out.`,
  );
  if (format.id === 'clips') return [...notes, ...(await writeClips(sources, path, work.clip))];

  if (!sources.some((each) => each.track.segments.some(({ boxes }) => boxes))) {
    throw new Failure(`"${sources[0].track.name}" in ${project.path} has no boxes to export.`);
  }
  const parts: Written[] = [];
  for (const each of sources)
    parts.push(boxesOf(format, wholes.get(each.id)!, each.track, each.media, await work.frameTimes(each.media)));
  await writeExport(path, parts.map(({ text }) => text).join(''), precious);
  return [...notes, ...parts.flatMap((part) => part.notes)];
}

function boxesOf(format: Format, whole: FileRecording, faces: FileTrack, media: Media, frames: FrameTimes): Written {
  const { text, notes } =
    format.id === 'ava' ? writeAva(whole, faces, frames) : writeMot(faces, frames, media.picture!);
  const bare = faces.segments.filter(({ boxes }) => !boxes).length;
  return {
    text,
    notes: bare > 0 ? [...notes, `Segments of "${whole.id}" that have no box are left out (${bare}).`] : notes,
  };
}
