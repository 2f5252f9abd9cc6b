import type { Labelled } from '../../annotation/segment.ts';
import { byTime, support } from '../../annotation/time.ts';
import type { Character, FoundLink, FoundTrack } from '../findings.ts';
import type { LipEvidence } from '../lips/lip-evidence.ts';
import { associate } from './associate.ts';
import { type Seen, wearers } from './wearers.ts';

export interface Indexes {
  readonly voices: readonly Labelled[];
  readonly faces: readonly Seen[];
  readonly costumes: readonly Seen[];
}

/** The spans in which each person is heard or seen. A voice or a face with no link is a person of its own. */
export function findPeople({ voices, faces, costumes }: Indexes, lips?: LipEvidence): FoundTrack {
  const association = associate(voices, faces, { lips });
  const wearerOf = wearers(costumes, faces);
  const [heard, seen] = [voices, faces].map((index) => Map.groupBy(index, ({ label }) => label));

  const people = groupsOf(association.voices, association.faces, association.links)
    .map((group) => ({
      group,
      spans: support(
        [...group.voices.map((each) => heard.get(each)!), ...group.faces.map((each) => seen.get(each)!)].flat(),
      ),
    }))
    .sort((first, second) => first.spans[0].begin - second.spans[0].begin);
  const characters = people.map(({ group }, n) => ({
    ...group,
    label: `person-${n + 1}`,
    costumes: [...wearerOf].filter(([, face]) => group.faces.includes(face)).map(([costume]) => costume),
  }));

  return {
    name: 'people',
    role: 'people',
    origin: {
      by: 'analyser',
      analyser: 'links',
      engine: lips?.isInSync ? 'lips and co-occurrence' : 'co-occurrence',
      models: [],
      settings: {},
    },
    segments: people
      .flatMap(({ spans }, n) => spans.map((span) => ({ ...span, label: characters[n].label, confidence: null })))
      .sort(byTime),
    cast: { characters, links: association.links },
  };
}

/** Each voice of a person is linked to each of their faces, so a voice's faces identify the person. */
function groupsOf(
  voices: readonly string[],
  faces: readonly string[],
  links: readonly FoundLink[],
): Pick<Character, 'voices' | 'faces'>[] {
  const facesOf = (voice: string): string[] => links.filter((link) => link.voice === voice).map(({ face }) => face);
  const speakers = Map.groupBy(voices, (voice, n) => facesOf(voice).at(0) ?? n);
  const silent = faces.filter((face) => !links.some((link) => link.face === face));
  return [
    ...speakers.values().map((own) => ({ voices: own, faces: facesOf(own[0]) })),
    ...silent.map((face) => ({ voices: [], faces: [face] })),
  ];
}
