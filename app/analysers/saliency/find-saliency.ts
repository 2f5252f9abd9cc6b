import type { Curve } from '../../annotation/track.ts';
import { Envelope } from '../../signal/envelope.ts';
import type { Micros } from '../../annotation/time.ts';
import type { FoundTrack } from '../findings.ts';
import { SAMPLE_RATE, type Picture, type Progress, type Sound } from '../inputs.ts';
import { audioSaliency } from './audio.ts';
import { curveOf, fuse, MODALITIES, type Modality, type Weights } from './curves.ts';
import { placeWords, unwrittenWords } from './text/place-words.ts';
import { textSaliency } from './text/text-saliency.ts';
import type { Transcript } from './text/transcript.ts';
import { partName, SALIENCY, type Part } from './tracks.ts';
import { visualSaliency } from './visual.ts';

/** Hertz. Speech has most of its power here, and rumble and hiss little. */
const SPEECH_BAND = [250, 3500] as const;
/** About what share of the time the sound takes, where there is a picture too. */
const SOUND_SHARE = 0.15;

export interface Material {
  readonly duration: Micros;
  readonly sound: Sound | null;
  readonly picture: Picture | null;
  readonly transcript: Transcript | null;
}

/** The fused curve, a curve for each modality that can be read, and the words that a summary should not cut. */
export async function findSaliency(
  { duration, sound, picture, transcript }: Material,
  { weights, soundStream }: { readonly weights: Weights; readonly soundStream: number },
  progress: Progress,
): Promise<FoundTrack[]> {
  const envelope = new Envelope(SAMPLE_RATE, ...SPEECH_BAND);
  const split = sound ? (picture ? SOUND_SHARE : 1) : 0;
  const audio = sound && (await audioSaliency(heardBy(envelope, sound), (share) => progress(split * share)));
  const visual = picture && (await visualSaliency(picture, (share) => progress(split + (1 - split) * share)));
  const words = placeWords(transcript?.cues ?? [], envelope.steps.data, duration);
  const text = await textSaliency(words, duration);

  const curves: Partial<Record<Modality, Curve>> = {
    ...(audio && { audio: curveOf(audio) }),
    ...(visual && { visual: curveOf(visual) }),
    ...(text && { text: curveOf(text) }),
  };
  const spoken = [...words, ...unwrittenWords(envelope.steps.data, words, duration)].sort((a, b) => a.begin - b.begin);
  const source =
    transcript && words.length > 0 ? { textFrom: transcript.source, textTrack: transcript.track ?? '' } : undefined;
  return [
    { ...trackFor('fused', { ...weights, soundStream, ...source }), curve: fuse(curves, weights) },
    ...MODALITIES.flatMap((name) => (curves[name] ? { ...trackFor(name), curve: curves[name] } : [])),
    {
      ...trackFor('words'),
      layout: 'packed',
      segments: spoken.map(({ begin, end, label }) => ({ begin, end, label, confidence: null })),
    },
  ];
}

function trackFor(part: Part, settings: FoundTrack['origin']['settings'] = {}): FoundTrack {
  const origin = { by: 'analyser', analyser: SALIENCY, engine: SALIENCY, models: [] } as const;
  return { name: partName(part), role: 'other', origin: { ...origin, settings: { part, ...settings } }, segments: [] };
}

function heardBy(envelope: Envelope, sound: Sound): Sound {
  async function* samples(): AsyncIterable<Float32Array> {
    for await (const chunk of sound.samples()) {
      envelope.hear(chunk);
      yield chunk;
    }
  }
  return { duration: sound.duration, samples };
}
