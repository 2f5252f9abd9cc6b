import { toSeconds } from '../../annotation/time.ts';
import { FRAMES_PER_SECOND } from '../../signal/mel.ts';
import { SampleReader } from '../../signal/sample-reader.ts';
import type { FoundTrack } from '../findings.ts';
import type { Progress, Sound } from '../inputs.ts';
import { classicEngine } from './classic/classic-engine.ts';
import { neuralEngine, type SpeakerModels } from './neural/neural-engine.ts';
import { turnsToSegments } from './turns-to-segments.ts';

export interface VoiceOptions {
  /** How many speak, from 1 up, where that is known. Fewer come out only if the speech cannot be shared among so many. */
  readonly speakers?: number;
  /** Without models, the classic engine runs. */
  readonly models: SpeakerModels | null;
}

/** Who speaks when. The sound is read once, as a stream. */
export async function findVoices(sound: Sound, options: VoiceOptions, progress: Progress): Promise<FoundTrack> {
  const { speakers, models } = options;
  const engine = models ? neuralEngine(models) : classicEngine;
  const reader = new SampleReader(sound.samples());
  const expectedFrames = Math.max(1, toSeconds(sound.duration) * FRAMES_PER_SECOND);
  const turns = await engine.findTurns({ reader, speakers, expectedFrames, progress }).finally(() => reader.close());
  progress(1);
  return {
    name: 'voices',
    role: 'voices',
    origin: {
      by: 'analyser',
      analyser: 'voices',
      engine: engine.name,
      models: engine.models,
      settings: speakers === undefined ? engine.settings : { ...engine.settings, speakers },
    },
    segments: turnsToSegments(turns),
  };
}
