import { MelBank } from '../../../signal/mel.ts';
import { SAMPLE_RATE, type Model } from '../../inputs.ts';
import type { Engine } from '../engine.ts';
import { MEL_BANDS, startEmbedder } from './embedder.ts';
import { findSpeakers, type VoiceSettings } from './find-speakers.ts';
import { identify } from './identify.ts';
import { piecesOf, type WindowPieces } from './pieces.ts';
import { speechWindows } from './segmentation.ts';

/** The share of the work that the networks do. Clustering is the rest. */
const LISTENING = 0.98;

export interface SpeakerModels {
  readonly segmentation: Model;
  readonly embedding: Model;
}

export function neuralEngine({ segmentation, embedding }: SpeakerModels): Engine {
  const { sameVoice, halfReliableSeconds } = embedding.settings;
  const settings: VoiceSettings = { sameVoice, halfReliableSeconds };
  return {
    name: 'neural',
    models: [segmentation.id, embedding.id],
    settings: { ...settings },
    async findTurns({ reader, speakers, expectedFrames, progress }) {
      const segmenter = await segmentation.start(segmentation.bytes);
      const embedder = await startEmbedder(embedding);
      const bank = new MelBank(SAMPLE_RATE, MEL_BANDS);
      const windows: WindowPieces[] = [];
      for await (const window of speechWindows(reader, segmenter)) {
        windows.push(await piecesOf(window, bank, embedder));
        progress(LISTENING * Math.min(1, (window.offset + window.own.to) / expectedFrames));
      }
      const voices = findSpeakers(windows.flat(2), settings, speakers);
      return windows.flatMap((window) => identify(window, voices, settings));
    },
  };
}
