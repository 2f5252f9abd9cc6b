import { seenTogether } from '#app/analysers/faces/identity/grouping.ts';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { findPeople } from '#app/analysers/links/find-people.ts';
import { agglomerate } from '#app/learning/agglomerate.ts';
import { findingsOf, withNoise } from './analyses.ts';

/** How many times too many clusters an over-segmented pass has. */
const TOO_MANY = 2.5;

export interface FirstPass {
  /** The file that was analysed. */
  readonly heard: string;
  readonly found: readonly FoundTrack[];
}

export const FIRST_PASSES: Readonly<Record<string, (file: string, key: string) => Promise<FirstPass>>> = {
  classic: async (heard, key) => ({ heard, found: await findingsOf(heard, 'classic', key) }),
  async noise(file, key) {
    const heard = await withNoise(file);
    return { heard, found: await findingsOf(heard, 'neural', key) };
  },
  async 'over-segmented'(heard, key) {
    return { heard, found: withPeople((await findingsOf(heard, 'neural', key)).map(overSegmented)) };
  },
};

/** Clustered again from its own embeddings, and stopped too soon. */
function overSegmented(track: FoundTrack): FoundTrack {
  if (track.role !== 'voices' && track.role !== 'faces') return track;
  const count = Math.round(TOO_MANY * new Set(track.segments.map(({ label }) => label)).size);
  const items = track.segments.map(({ embedding, begin, end }) => ({ vector: embedding!, weight: end - begin }));
  const apart = seenTogether(track.segments.map((each) => ({ ...each, boxes: [], portraits: [] })));
  const clusters = agglomerate(items, { count }, apart);
  const stem = track.role.slice(0, -1);
  return { ...track, segments: track.segments.map((each, n) => ({ ...each, label: `${stem}-${clusters[n] + 1}` })) };
}

/** The three indexes, with a people track made from them afresh. */
export function withPeople(tracks: readonly FoundTrack[]): FoundTrack[] {
  const [voices, faces, costumes] = ['voices', 'faces', 'costumes'].map((name) =>
    tracks.find((each) => each.name === name)!,
  );
  const people = findPeople({ voices: voices.segments, faces: faces.segments, costumes: costumes.segments });
  return [voices, faces, costumes, people];
}
