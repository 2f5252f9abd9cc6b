import { SAMPLE_RATE } from '#app/analysers/inputs.ts';
import type { BoxKey } from '#app/annotation/box.ts';
import type { Media } from '#app/annotation/recording.ts';
import { fromSeconds, span, type Span } from '#app/annotation/time.ts';
import type { Listening } from '#app/api.ts';
import { spectrogram, SPECTROGRAM_MARGIN, type Spectrogram } from '#app/signal/spectrogram.ts';
import { serve } from '../jobs/serve.ts';
import { writeClip } from '../media/clip.ts';
import { readExcerpt } from '../media/excerpt.ts';
import { fingerprintOf } from '../media/fingerprint.ts';
import { loadFrameTimes } from '../media/frame-times.ts';
import { loadPeaks } from '../media/peaks.ts';
import { preparePlayback, prepareProxy } from '../media/playback.ts';
import { probeMedia } from '../media/probe.ts';
import { loadThumbnail } from '../media/thumbnails.ts';
import { saliencyMaps } from '../summary/saliency-maps.ts';
import type { ImportRequest } from './import-apart.ts';

type Heard = Omit<Listening, 'recordingId'> & { readonly media: Media };

// FFmpeg runs here, where a slow or broken file can neither stall the window nor delay the storing of an edit.
const handlers = {
  ready: () => true,
  probe: probeMedia,
  fingerprint: fingerprintOf,
  frameTimes: loadFrameTimes,
  clip: writeClip,
  import: async (request: ImportRequest) => (await import('./import-apart.ts')).importApart(request),
  peaks: ({ media, stream, channel }: Heard) => loadPeaks(media, stream, channel),
  thumbnail: ({ media, view }: { media: Media; view: BoxKey }) => loadThumbnail(media, view),
  saliencyMaps: ({ media, span: wanted }: { media: Media; span: Span }) => saliencyMaps(media, wanted),
  samples: ({ media, ...wanted }: Heard & { span: Span; sampleRate: number }) => readExcerpt(media, wanted),
  playback: ({ media, stream, proxy }: Heard & { proxy: boolean }, tell: (share: number) => void) =>
    (proxy ? prepareProxy : preparePlayback)(media, stream, tell),

  async spectrogram({ media, columns, ...wanted }: Heard & { span: Span; columns: number }): Promise<Spectrogram> {
    const margin = fromSeconds(SPECTROGRAM_MARGIN / SAMPLE_RATE);
    const wider = span(wanted.span.begin - margin, wanted.span.end + margin);
    return spectrogram(await readExcerpt(media, { ...wanted, span: wider, sampleRate: SAMPLE_RATE }), columns);
  },
};

export type MediaWorker = typeof handlers;

serve(handlers);
