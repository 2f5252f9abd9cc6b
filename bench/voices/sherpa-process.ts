import { createRequire } from 'node:module';
import { serveOrder } from './contender.ts';

/** The package has no type declarations. */
interface Sherpa {
  readWave(path: string): { samples: Float32Array };
  OfflineSpeakerDiarization: new (config: object) => {
    process(samples: Float32Array): { start: number; end: number; speaker: number }[];
  };
}

const sherpa: Sherpa = createRequire(import.meta.url)('sherpa-onnx-node');
const [segmentation, embedding] = process.argv.slice(2);
/** As its library declares them. */
const DEFAULTS = { threshold: 0.5, minDurationOn: 0.3, minDurationOff: 0.5 };

await serveOrder(({ wav, setting }, numThreads) => {
  const { threshold, ...durations } = { ...DEFAULTS, ...setting };
  const diarizer = new sherpa.OfflineSpeakerDiarization({
    segmentation: { pyannote: { model: segmentation }, numThreads },
    embedding: { model: embedding, numThreads },
    clustering: { numClusters: -1, threshold },
    ...durations,
  });
  const { samples } = sherpa.readWave(wav);
  return () => diarizer.process(samples).map(({ start, end, speaker }) => [start, end, `${speaker}`]);
});
