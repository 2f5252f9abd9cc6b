import type { KeptTier } from './kept.ts';

/** Where a file was imported twice, the second copy of a tier goes with the second copy of its parent. */
export function parentTracks<Track>(kept: ReadonlyMap<Track, KeptTier | undefined>): Map<Track, Track> {
  const tiers = [...kept].flatMap(([track, tier]) =>
    tier
      ? [tier.attributes.TIER_ID, ...(tier.aliases ?? [])].map((id) => ({ track, tier, key: `${tier.source} ${id}` }))
      : [],
  );
  const copies = Map.groupBy(tiers, ({ key }) => key);
  const parents = new Map<Track, Track>();
  for (const own of copies.values()) {
    own.forEach(({ track, tier }, n) => {
      const candidates = tier.stereotype && copies.get(`${tier.source} ${tier.attributes.PARENT_REF}`);
      if (candidates) parents.set(track, (candidates[n] ?? candidates[0]).track);
    });
  }
  return parents;
}
