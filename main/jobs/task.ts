import type { FoundTrack } from '#app/analysers/findings.ts';
import type { Progress } from '#app/analysers/inputs.ts';
import type { Transcript } from '#app/analysers/saliency/text/transcript.ts';
import type { Media } from '#app/annotation/recording.ts';
import type { AnalysisOptions } from '#app/api.ts';

/** One analyser's part of a job. */
export interface Task {
  readonly analyser: string;
  readonly media: Media;
  readonly options: AnalysisOptions;
  /** The sound stream that the recording's voices were found in before, as an index. By default, the first. */
  readonly usualSound?: number;
  /** The recording's words, for an analyser that reads text. Without them it looks for subtitles of its own. */
  readonly transcript?: Transcript | null;
  /** Its share of the cores. */
  readonly threads: number;
}

export interface Reporter {
  readonly progress: Progress;
  readonly downloading: (title: string, share: number) => void;
  /** A sentence for the user, about something that does not stop the task. */
  readonly warn: (sentence: string) => void;
}

export type TaskNews =
  | { readonly kind: 'progress'; readonly share: number }
  | { readonly kind: 'downloading'; readonly title: string; readonly share: number }
  | { readonly kind: 'warning'; readonly sentence: string };

/** Opens the media and the models that an analyser needs, and runs it. */
export type Runner = (task: Task, reporter: Reporter) => Promise<FoundTrack[]>;
