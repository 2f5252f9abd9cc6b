import type { Labelled } from '../../annotation/segment.ts';
import { byTime, lengthOf, support, totalLength } from '../../annotation/time.ts';
import { logistic } from '../../learning/softmax.ts';
import type { FoundLink, FoundTrack } from '../findings.ts';
import { sum } from '../links/intersection.ts';
import { overlaps } from '../links/overlaps.ts';
import { type LipEvidence, SHARES } from './lip-evidence.ts';

/** The log odds against a face speaking with a voice that it was not given, as when two talk at once throughout. */
const UNLINKED = 3;

/** The spans in which each face is seen to speak, under the face's own label. */
export function speakingTrack(
  voices: readonly Labelled[],
  faces: readonly Labelled[],
  lips: LipEvidence,
  links: readonly FoundLink[],
): FoundTrack {
  const byPair = Map.groupBy(lips.isInSync ? lips.takes : [], ({ heard, seen }) =>
    JSON.stringify([voices[heard].label, faces[seen].label]),
  );
  const spoken = byPair.values().flatMap((takes) => {
    const [voice, label] = [voices[takes[0].heard].label, faces[takes[0].seen].label];
    const link = links.find((each) => each.voice === voice && each.face === label);
    const isFree = !links.some((each) => each.voice === voice || each.face === label);
    const isOwn = link?.confidence ?? (isFree ? logistic(lips.ownVoice(takes) - UNLINKED) : 0);
    const prior = isOwn * SHARES.own + (1 - isOwn) * SHARES.other;
    return takes
      .map(({ begin, end, evidence }) => ({
        begin,
        end,
        label,
        chance: logistic(evidence + Math.log(prior / (1 - prior))),
      }))
      .filter(({ chance }) => chance > 0.5);
  });
  const segments = [...Map.groupBy(spoken, ({ label }) => label)].flatMap(([label, own]) =>
    Array.from(overlaps(support(own), own), ([span, parts]) => ({
      ...span,
      label,
      confidence: sum(parts.map((part) => part.chance * lengthOf(part))) / totalLength(parts),
    })),
  );
  const origin = { by: 'analyser', analyser: 'lips', engine: 'synchrony', models: [], settings: {} } as const;
  return { name: 'speaking', role: 'other', origin, segments: segments.sort(byTime) };
}
