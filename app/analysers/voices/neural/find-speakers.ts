import { agglomerate, type Stop } from '../../../learning/agglomerate.ts';
import { mergeGreedily } from '../../../learning/merge-greedily.ts';
import { addScaled, dot, unit } from '../../../learning/vectors.ts';
import { FRAMES_PER_SECOND } from '../../../signal/mel.ts';
import { splitEvenly, totalFrames } from '../runs.ts';
import type { Piece } from './pieces.ts';

/** Frames. A shorter piece is given to a speaker, but has no say in who the speakers are. */
const TELLING_PIECE = 60;
/** Frames. Less than this is a cough or a laugh more often than a person, and so is less than this share of all speech. */
const SMALLEST_SPEAKER = 150;
const SMALLEST_SHARE = 0.001;
/** How far chance moves a cosine that rests on one second of speech. Small clusters get the benefit of that doubt. */
const DOUBT = 0.25;
/** With this share of the speech in overlap, there are two speakers even if their embeddings look like one. */
const PLAIN_OVERLAP = 0.25;
/** Pieces compared with each other at a time. Only their clusters meet across the recording, which is far less work. */
const BATCH = 600;

export interface VoiceSettings {
  /** The cosine above which two voices, each heard at length, are one. */
  readonly sameVoice: number;
  /** The length of speech whose embedding is half voice and half chance. */
  readonly halfReliableSeconds: number;
}

interface Cluster {
  /** The sum of its pieces' vectors, by weight. */
  readonly total: Float32Array;
  readonly frames: number;
}

/** The cosine to expect between a piece's embedding and its speaker's true one. */
export function fidelity({ heard }: Piece, { halfReliableSeconds }: VoiceSettings): number {
  return Math.sqrt(heard / (heard + halfReliableSeconds * FRAMES_PER_SECOND));
}

/** A unit vector for each speaker in the recording. */
export function findSpeakers(pieces: readonly Piece[], settings: VoiceSettings, count?: number): Float32Array[] {
  const overlapped = totalFrames(pieces.filter(({ mixed }) => mixed));
  const atLeast = count ?? (overlapped > Math.max(2 * SMALLEST_SPEAKER, PLAIN_OVERLAP * totalFrames(pieces)) ? 2 : 1);
  const clear = pieces.filter(({ mixed, heard }) => !mixed && heard >= TELLING_PIECE);
  const telling = clear.length >= atLeast ? clear : pieces;
  const smallest = Math.max(SMALLEST_SPEAKER, SMALLEST_SHARE * totalFrames(telling));
  const large = (clusters: Cluster[]): Cluster[] => clusters.filter(({ frames }) => frames >= smallest);

  const sure = splitEvenly({ from: 0, to: telling.length }, BATCH).flatMap(({ from, to }) =>
    clusterPieces(telling.slice(from, to), settings, { threshold: settings.sameVoice }),
  );
  const likely = mergeGreedily(sure, { cost: unlikeness, join }, { cost: -settings.sameVoice });
  const found =
    [large(likely), large(sure), likely, sure].find((clusters) => clusters.length >= atLeast) ??
    clusterPieces(telling, settings, { count: atLeast });
  const speakers = count === undefined ? found : mergeGreedily(found, { cost: harmOfJoining, join }, { count });
  return speakers.map(({ total }) => unit(total));
}

/** Each vector is lengthened by what its shortness takes from its cosines, so one threshold serves pieces of any length. */
function clusterPieces(pieces: readonly Piece[], settings: VoiceSettings, stop: Stop): Cluster[] {
  const items = pieces.map((piece) => {
    const shrinkage = fidelity(piece, settings);
    return { vector: piece.embedding.map((value) => value / shrinkage), weight: piece.heard };
  });
  const clusters: { total: Float32Array; frames: number }[] = [];
  agglomerate(items, stop).forEach((label, index) => {
    const { vector, weight } = items[index];
    clusters[label] ??= { total: new Float32Array(vector.length), frames: 0 };
    addScaled(clusters[label].total, vector, weight);
    clusters[label].frames += weight;
  });
  return clusters;
}

function similarity(first: Cluster, second: Cluster): number {
  return dot(first.total, second.total) / (first.frames * second.frames);
}

/** How much speech a comparison of the two rests on, in seconds: about that of the smaller. */
function evidence(first: Cluster, second: Cluster): number {
  return 1 / (FRAMES_PER_SECOND / first.frames + FRAMES_PER_SECOND / second.frames);
}

function unlikeness(first: Cluster, second: Cluster): number {
  return -similarity(first, second) - DOUBT / Math.sqrt(evidence(first, second));
}

/** Much like Ward's criterion: joining does little harm if the two are alike, or if one is small. */
function harmOfJoining(first: Cluster, second: Cluster): number {
  return evidence(first, second) * Math.max(0, 1 - similarity(first, second)) ** 2;
}

function join(first: Cluster, second: Cluster): Cluster {
  const total = first.total.map((value, index) => value + second.total[index]);
  return { total, frames: first.frames + second.frames };
}
