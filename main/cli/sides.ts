import { parse } from 'node:path';
import { Failure } from '#app/failure.ts';
import type { FileRecording, FileSegment, FileTrack } from '#app/formats/format.ts';
import { readAnnotations } from '../exchange/read-index.ts';

export interface SideOptions {
  readonly track?: string;
  readonly recording?: string;
  /** Takes a project's track as the machine left it. */
  readonly firstPass?: boolean;
  /** Takes all of a recording's tracks together, each as the speaker that it is named for. */
  readonly trackPerSpeaker?: boolean;
  /** By default, takes an annotator's own copy before the track that it was made from. */
  readonly prefersAnnotator?: boolean;
}

/** All that a file or a project holds. */
export interface Source {
  readonly path: string;
  readonly recordings: readonly FileRecording[];
}

export interface Part extends Pick<FileRecording, 'zones'> {
  /** Empty if the file names no recording. */
  readonly id: string;
  /** What an unnamed recording may go by: its media's name, or its file's. */
  readonly alias: string;
  readonly track: string;
  readonly segments: readonly FileSegment[];
}

/** One track of each recording in a source. */
export interface Side {
  readonly path: string;
  readonly parts: readonly Part[];
}

export async function readSource(path: string, { firstPass }: SideOptions = {}): Promise<Source> {
  if (!/\.castline$/i.test(path)) {
    if (firstPass) throw new Failure(`${path} is not a project, so it has no first pass.`);
    const { recordings, notes } = await readAnnotations(path);
    for (const note of notes) console.error(note);
    return { path, recordings };
  }
  const project = (await import('../store/project.ts')).openProject(path);
  try {
    const recordings = project.recordings().map(({ id }) => {
      const { tracks, segments } = project.annotations(id);
      const own = Map.groupBy(segments, ({ trackId }) => trackId);
      const fit = tracks.filter(({ curve, origin }) => !curve && (!firstPass || origin.by === 'analyser'));
      const filled = fit.map((track) => ({
        ...track,
        segments: firstPass ? project.firstPass(track.id) : (own.get(track.id) ?? []),
      }));
      return { id, tracks: filled };
    });
    return { path, recordings };
  } finally {
    project.close();
  }
}

export function sideOf({ path, recordings }: Source, options: SideOptions = {}): Side {
  const wanted = recordings.filter(({ id }) => options.recording === undefined || [options.recording, ''].includes(id));
  if (wanted.length === 0 && options.recording !== undefined) {
    throw new Failure(`${path} has no recording named "${options.recording}".`);
  }
  const parts = wanted.flatMap(({ id, media, tracks, zones }) => {
    const track = chooseTrack(path, tracks, options);
    const alias = parse((media?.path ?? path).replaceAll('\\', '/')).name;
    return track ? { id, alias, zones, track: track.name, segments: track.segments } : [];
  });
  const names = new Set(wanted.flatMap(({ tracks }) => tracks.map(({ name }) => `"${name}"`)));
  if (parts.length > 0 || (names.size === 0 && !options.firstPass)) return { path, parts };
  const lacked = options.track === undefined ? 'track of voices' : `track named "${options.track}"`;
  const choice = names.size > 0 ? `: choose among ${[...names].slice(0, 20).join(', ')} with --track` : '';
  throw new Failure(`${path} has no ${options.firstPass ? 'first pass of a ' : ''}${lacked}${choice}.`);
}

function chooseTrack(path: string, tracks: readonly FileTrack[], options: SideOptions): FileTrack | undefined {
  const named = (name: string): FileTrack | undefined => tracks.find((track) => track.name === name);
  if (options.track !== undefined) return named(options.track) ?? named('');
  if (options.trackPerSpeaker && tracks.length > 1) {
    return {
      name: '',
      segments: tracks.flatMap(({ name, segments }) => segments.map((each) => ({ ...each, label: name }))),
    };
  }
  const voices = tracks.filter(({ role }) => role === 'voices');
  const own = options.prefersAnnotator ? voices.filter(({ origin }) => origin?.by === 'annotator') : [];
  if (own.length === 0 && named('voices')) return named('voices');
  // A lone track of faces in a project is no diarization, but a file's lone track is what was meant.
  const lone = tracks.length === 1 && !/\.castline$/i.test(path) ? tracks : [];
  const candidates = [own, voices, lone].find((each) => each.length > 0) ?? [];
  if (candidates.length <= 1) return candidates[0];
  const names = candidates.map(({ name }) => `"${name}"`).join(', ');
  throw new Failure(`${path} has several tracks of voices: choose among ${names} with --track.`);
}

export async function readUem({
  uem,
  recording,
}: {
  readonly uem?: string;
  readonly recording?: string;
}): Promise<Side | null> {
  return uem === undefined ? null : sideOf(await readSource(uem), { recording });
}

/** "project.castline, track voices". */
export function titleOf({ path, parts }: Side): string {
  const tracks = [...new Set(parts.map(({ track }) => track))].filter((track) => track !== '');
  return tracks.length > 0 ? `${path}, track ${tracks.join(', ')}` : path;
}
