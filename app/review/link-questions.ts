import { associate } from '../analysers/links/associate.ts';
import { overlaps } from '../analysers/links/overlaps.ts';
import { labelOf, type Contents } from '../annotation/contents.ts';
import { overlap, span } from '../annotation/time.ts';
import { areApart } from './cast.ts';
import { totalSeconds } from './seconds.ts';
import type { Lead } from './lead.ts';
import type { Study } from './study.ts';

/** What a second under a wrong link counts for beside one under a wrong label, whose mending often mends the link. */
const LINK_WORTH = 0.1;
/** The doubt in a link that the tracks, as they now are, do not bear out. */
const UNSUPPORTED = 0.6;

/** "Is this their voice?" of unchecked links, and of those that the tracks suggest. */
export function linkLeads(contents: Contents, voices: Study, faces: Study): Lead[] {
  if (voices.track.locked || faces.track.locked) return [];
  const [heard, seen] = [voices, faces].map(({ segments }) => segments.filter(({ label }) => label !== ''));
  const suggested = associate(heard, seen).links;
  const among = <Pair extends { voice: string; face: string }>(
    pairs: readonly Pair[],
    pair: Omit<(typeof suggested)[number], 'confidence'>,
  ): Pair | undefined => pairs.find(({ voice, face }) => voice === pair.voice && face === pair.face);
  const isSettled = (voice: string): boolean => contents.links.some((link) => link.checked && link.voice === voice);
  const doubtful = [
    ...contents.links
      .filter(({ checked }) => !checked)
      .map((link) => {
        const now = among(suggested, link);
        return {
          ...link,
          doubt: now ? 1 - Math.max(now.confidence, link.confidence) : Math.min(UNSUPPORTED, 2 * (1 - link.confidence)),
        };
      }),
    ...suggested
      .filter((pair) => !among(contents.links, pair) && !isSettled(pair.voice))
      .map((pair) => ({ ...pair, doubt: pair.confidence })),
  ];

  return doubtful.flatMap((pair): Lead[] => {
    const [voice, face] = [
      labelOf(contents, voices.track.id, pair.voice),
      labelOf(contents, faces.track.id, pair.face),
    ];
    if (!voice || !face || voice.notPerson || face.notPerson || areApart(contents, voice, face)) return [];
    if (voice.text === face.text) return [];
    const moments = [...overlaps(voices.segmentsOf(voice), faces.segmentsOf(face))].flatMap(([speech, views]) =>
      views.map((example) => ({ speech, example, shared: overlap(speech, example) })),
    );
    if (moments.length === 0) return [];
    const { speech, example } = moments.reduce((best, each) => (each.shared > best.shared ? each : best));
    const sample = span(Math.max(speech.begin, example.begin), Math.min(speech.end, example.end));
    const asked = {
      key: `link ${voice.id} ${face.id}`,
      gain: LINK_WORTH * pair.doubt * totalSeconds(voices.segmentsOf(voice)),
    };
    return [{ ...asked, pose: () => ({ ...asked, kind: 'link', voice, face, sample, example }) }];
  });
}
