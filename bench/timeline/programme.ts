import type { Finding, FoundTrack } from '#app/analysers/findings.ts';
import type { BoxKey } from '#app/annotation/box.ts';
import { micros, span } from '#app/annotation/time.ts';
import type { Role } from '#app/annotation/track.ts';

export const SECONDS = 4 * 3600;

/** 50,000 segments in all. A track with no `labels` gives each segment its own. */
const TRACKS: readonly { role: Role; stem: string; count: number; labels?: number }[] = [
  { role: 'voices', stem: 'voice', count: 15_000, labels: 6 },
  { role: 'faces', stem: 'face', count: 12_000, labels: 8 },
  { role: 'costumes', stem: 'costume', count: 8000, labels: 8 },
  { role: 'people', stem: 'person', count: 10_000, labels: 8 },
  { role: 'shots', stem: 'shot', count: 5000 },
];
const BOX_KEYS = 4;

/** What analysis might find in four hours of quick talk, or `share` of that in `seconds`. It is the same at every call. */
export function programme(seconds = SECONDS, share = 1): FoundTrack[] {
  let seed = 1;
  const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const boxesOver = (begin: number, end: number): BoxKey[] =>
    Array.from({ length: BOX_KEYS }, (_, key) => ({
      time: micros(begin + ((end - begin) * key) / BOX_KEYS),
      x: 0.7 * random(),
      y: 0.5 * random(),
      width: 0.1 + 0.1 * random(),
      height: 0.2 + 0.2 * random(),
    }));

  return TRACKS.map(({ role, stem, count: inAll, labels }) => {
    const count = Math.round(inAll * share);
    const pace = (seconds * 1e6) / count;
    const segments = Array.from({ length: count }, (_, index): Finding => {
      const begin = pace * (labels ? index + random() / 2 : index);
      const end = Math.min(seconds * 1e6, begin + pace * (labels ? 0.4 + 1.4 * random() : 1));
      const label = `${stem}-${1 + (labels ? Math.floor(labels * random()) : index)}`;
      return { ...span(begin, end), label, confidence: random(), boxes: role === 'faces' ? boxesOver(begin, end) : [] };
    });
    const origin = { by: 'analyser', analyser: role, engine: 'made-up', models: [], settings: {} } as const;
    return { name: role, role, origin, segments };
  });
}
