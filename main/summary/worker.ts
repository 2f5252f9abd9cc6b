import { serve } from '../jobs/serve.ts';
import { findTranscript } from './find-transcript.ts';
import { writeSummary, type SummaryRequest } from './write-summary.ts';

/** Progress is told in steps of this size. */
const PROGRESS_STEP = 0.005;

const stopping = new AbortController();

// One process renders one summary. It is asked to stop, not killed, so that it clears away its draft.
const handlers = {
  stop: () => stopping.abort(),

  /** Without a transcript, the recording's own subtitles are looked for. Null if it was stopped. */
  async render(request: SummaryRequest, tell: (share: number) => void): Promise<string[] | null> {
    const notes: string[] = [];
    const transcript = request.transcript ?? (await findTranscript(request.media, (note) => notes.push(note)));
    let told = 0;
    const progress = (share: number): void => void (share >= told + PROGRESS_STEP && tell((told = share)));
    try {
      await writeSummary({ ...request, transcript }, progress, stopping.signal);
      return notes;
    } catch (error) {
      if (stopping.signal.aborted) return null;
      throw error;
    }
  },
};

export type SummaryWorker = typeof handlers;

serve(handlers);
