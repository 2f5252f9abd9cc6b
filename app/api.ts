import type { Weights } from './analysers/saliency/curves.ts';
import type { SaliencyMaps } from './analysers/saliency/visual.ts';
import type { CutGroup } from './analysers/sources/cut-group.ts';
import type { FoundActivity } from './analysers/sources/find-sources.ts';
import type { GroupPlan, Markings } from './analysers/sources/markings.ts';
import type { BoxKey } from './annotation/box.ts';
import type { Edit } from './annotation/edit.ts';
import type { FrameTimes } from './annotation/frames.ts';
import type { Id } from './annotation/id.ts';
import type { Annotations, Recording } from './annotation/recording.ts';
import type { Search } from './annotation/search.ts';
import type { Segment } from './annotation/segment.ts';
import type { Micros, Span } from './annotation/time.ts';
import type { Recognition, TrackEvidence } from './review/reviewing.ts';
import type { Spectrogram } from './signal/spectrogram.ts';
import type { Activity, TeachingRequests } from './teaching/requests.ts';

export interface LibraryEntry extends Recording {
  /** Its media file is not where the project left it. */
  readonly missing: boolean;
  readonly analysed: boolean;
  readonly segments: number;
  readonly checkedSegments: number;
}

export interface ProjectState {
  readonly path: string;
  readonly name: string;
  readonly readOnly: boolean;
  readonly recordings: readonly LibraryEntry[];
}

export interface AnalysisOptions {
  /** Names of the tracks to make. By default, all but saliency. */
  readonly only?: readonly string[];
  readonly speakers?: number;
  readonly voiceEngine?: 'neural' | 'classic';
  /** Which sound stream to find voices in, from 1. By default, the one analysed before, or else the first. */
  readonly soundStream?: number;
  /** For saliency: what each curve counts for, and the name of the track that holds the words. */
  readonly weights?: Weights;
  readonly transcript?: string;
  /** Also redo what has been done with these options already. */
  readonly again?: boolean;
}

export interface Job {
  readonly id: number;
  readonly recordingId: string;
  readonly state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';
  /** "Finding voices and faces", "Downloading the face detector". */
  readonly activity: string;
  readonly share: number;
  readonly secondsLeft: number | null;
  /** Sentences for the user: why it failed, which engine ran in place of another, where a damaged file stopped. */
  readonly messages: readonly string[];
}

/** The waveform of one sound stream: for each step, the greatest magnitude among its samples, from 0 to 32767. */
export interface Peaks {
  readonly step: Micros;
  readonly values: Int16Array;
  /** A sentence on where the file is damaged or cut off, if reading its sound showed that. */
  readonly damage?: string;
}

export interface Playback {
  /** The file itself, a remux or a proxy. The media element's currentTime is the recording's time plus `offset`. */
  readonly url: string;
  readonly offset: Micros;
  readonly kind: 'original' | 'remux' | 'proxy';
}

export interface Added {
  readonly recordingIds: readonly string[];
  /** One sentence for each file that was left out. */
  readonly failures: readonly string[];
  /** One sentence for each annotation file that was imported. */
  readonly imported?: readonly string[];
  /** What importing did not take as it stood. */
  readonly notes?: readonly string[];
}

/** What to export. By default every recording, with all its tracks or the one that the format is for. */
export interface Selection {
  readonly recording?: string;
  /** A track's name, or "links". */
  readonly track?: string;
  /** A format's id. By default the file's extension gives it. */
  readonly format?: string;
  /** Leave out what nobody has checked, and write beside the file a UEM of the time that is checked. */
  readonly checked?: boolean;
}

export interface ExportFormat {
  readonly id: string;
  readonly name: string;
  readonly extension: string;
  readonly holdsRecordings: boolean;
  readonly holdsTracks: boolean;
}

export interface Exported {
  readonly path: string;
  /** What the format could not hold as it was. */
  readonly notes: readonly string[];
}

/** Which sound is heard and drawn. */
export interface Listening {
  readonly recordingId: string;
  /** An index into the media's sounds. */
  readonly stream: number;
  /** Null for all channels together. */
  readonly channel: number | null;
}

export interface HistoryStep {
  readonly step: number;
  readonly name: string;
  readonly recordingId: string | null;
  /** When it was first made, in milliseconds since 1970. */
  readonly time: number;
  readonly undone: boolean;
}

/** A search of the project lists no more than this. Replacing has no limit. */
export const MOST_HITS = 20_000;

export interface Hit extends Segment {
  /** Left out, since they can outweigh all the rest many times. */
  readonly boxes: null;
  readonly recordingId: string;
  readonly track: string;
}

export interface MenuEntry {
  readonly id: string;
  readonly name: string;
  readonly key: string | null;
  readonly enabled: boolean;
  readonly checked: boolean | null;
}

export interface MenuPlan {
  readonly title: string;
  /** Shown with lines between them. */
  readonly sections: readonly (readonly MenuEntry[])[];
}

export type Theme = 'system' | 'light' | 'dark';

/** What the window may ask. A request that fails rejects with one sentence for the user. */
export interface Requests extends TeachingRequests {
  project(): ProjectState | null;
  /** Paths, the latest first. */
  recentProjects(): readonly string[];
  /**
   * Opens a project, adds media files and folders, and imports annotation files: into the recording that is shown, if
   * they name no other. With no project open, they start one in the user's documents.
   */
  openPaths(paths: readonly string[], shownRecordingId?: string): Added;
  /** The same, through the system's dialog. */
  choosePaths(kind: 'media' | 'folder' | 'project' | 'new project'): Added;
  openSample(): Added;
  closeProject(): void;
  /** Asks for a folder, and looks in it for the media that are missing. Gives how many were found, or null if cancelled. */
  findMovedMedia(): number | null;
  /** Takes recordings out of the library. Adding their media again brings them back with all their annotations. */
  removeRecordings(recordingIds: readonly string[]): void;

  /** The JSON of {@link Annotations}: one string crosses the process boundary several times faster than its objects. */
  annotations(recordingId: string): Json<Annotations>;
  /** A machine track's segments as they were found. */
  firstPass(trackId: Id): Json<readonly Segment[]>;
  evidence(recordingId: string): readonly TrackEvidence[];
  recognitions(recordingId: string): readonly Recognition[];
  /** Renames a person in every recording that has them, as one step of the history. */
  namePerson(personId: Id, name: string): void;
  /** Resolves once the edit is on disk. */
  applyEdit(edit: Json<Edit>): void;
  /** Gives the edit as it was applied, or null at either end of the history. */
  travel(direction: 'undo' | 'redo'): Json<Edit | null>;
  /** Undoes or redoes, all at once, until this step is the last one done. */
  travelTo(step: number): void;
  /** While the window holds edits that could not be saved, the project is not closed without a word. */
  setUnsaved(hasUnsaved: boolean): void;
  history(latest?: number): readonly HistoryStep[];
  /** Segments of any recording whose label or note matches. */
  findInProject(search: Search): Json<readonly Hit[]>;
  /** One step of the history. Gives how many segments it changed. */
  replaceInProject(search: Search, replacement: string, how: 'replace' | 'rename'): number;

  /** Resolves when the player can start. `proxy` insists on one, for a file that the player has stumbled on. */
  playback(listening: Listening, proxy: boolean): Playback;
  peaks(listening: Listening): Peaks;
  samples(listening: Listening, span: Span, sampleRate: number): Float32Array;
  spectrogram(listening: Listening, span: Span, columns: number): Spectrogram;
  frameTimes(recordingId: string): FrameTimes;

  /** When and where something is seen to make the sound. Null if it is cancelled. */
  findSources(listening: Listening, span: Span): readonly FoundActivity[] | null;
  cutSources(listening: Listening, plan: GroupPlan): CutGroup;
  /** Asks where to save, and gives the path once it is written. Null if it is cancelled. */
  exportSources(listening: Listening, kind: 'cutOut' | 'mask', span: Span, markings: Markings): string | null;
  cancelSources(): void;

  analyse(recordingIds: readonly string[], options: AnalysisOptions): void;
  jobs(): readonly Job[];
  cancelJob(id: number): void;
  /** Asks for the folder in which models are looked for. Null if the user cancels. */
  chooseModelFolder(): string | null;

  /** Asks for annotation files, and imports them as `openPaths` does. */
  chooseImports(shownRecordingId?: string): Added;
  exportFormats(): readonly ExportFormat[];
  /** Asks where to save, and writes there. Null if the user cancels. */
  exportSelection(selection: Selection & { readonly format: string }): Exported | null;

  saliencyMaps(recordingId: string, span: Span): SaliencyMaps;
  /** Asks where to save, and renders the summary track there with one of the sound streams. Null if it is cancelled. */
  renderSummary(recordingId: string, stream: number): Exported | null;
  stopRendering(): void;

  setMenus(menus: readonly MenuPlan[]): void;
  setTheme(theme: Theme): void;
}

/** What the window is told. */
export interface Events {
  project: ProjectState | null;
  /** Something other than this window's own edits changed a recording's annotations. */
  annotationsChanged: { readonly recordingId: string };
  job: Job;
  /** What a taught model is doing, or null once it has stopped. */
  teaching: Activity | null;
  /** Progress of a remux or proxy. */
  preparing: { readonly recordingId: string; readonly share: number };
  /** Progress of a summary that is being rendered. Null when that has ended. */
  rendering: { readonly share: number | null };
  /** Progress of finding or exporting sound sources. */
  sourceProgress: { readonly share: number };
  /** An entry of the native menus was chosen. */
  action: { readonly id: string };
  /** The system or the native menus opened these. */
  opened: Added;
}

export type Json<T> = string & { readonly holds?: T };

/** The one object that the preload script gives the page, as `window.castline`. */
export interface Bridge {
  request<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<{ value: ReturnType<Requests[Name]> } | { failure: string }>;
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;
  /** The path of a dropped File. */
  pathOf(file: unknown): string;
}

/** The page and all that it loads come from this origin. */
export const ORIGIN = 'castline://app';

/** A JPEG of a region of the frame shown at a time. */
export function thumbnailUrl(recordingId: string, { time, x, y, width, height }: BoxKey): string {
  return `${ORIGIN}/thumbnail?recording=${encodeURIComponent(recordingId)}&view=${[time, x, y, width, height].join()}`;
}
