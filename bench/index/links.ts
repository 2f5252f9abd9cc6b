import type { FoundLink, FoundTrack } from '#app/analysers/findings.ts';
import { associate } from '#app/analysers/links/associate.ts';
import { type Operator, OPERATORS, rowMaxima } from '#app/analysers/links/fusion.ts';
import { indexOf, intersection, sum } from '#app/analysers/links/intersection.ts';
import { joinIndexes, type StoredIndex } from '#app/analysers/links/join-indexes.ts';
import { newId } from '#app/annotation/id.ts';
import type { Labelled } from '#app/annotation/segment.ts';
import { fromSeconds } from '#app/annotation/time.ts';
import { percent, pool, ratesOf, score } from '#app/scoring/score.ts';
import { readIndex } from '#main/exchange/read-index.ts';
import { atLeast, atMost, type Figure, reported } from '../figure.ts';
import { type FirstPasses, firstPasses } from './first-passes.ts';
import { programme, truthOf } from './inputs.ts';
import { type Indexes, mark, type Marks } from './link-marks.ts';

const PROGRAMMES = 10;
/**
 * Five minutes is the generator's default. In three, a guest has only a turn or two, and may never be seen speaking.
 * Seeds 301 to 340 and 911 to 920 were used for tuning.
 */
export const LENGTHS = { usual: { firstSeed: 931, seconds: 300 }, short: { firstSeed: 921, seconds: 180 } };
const COLLAR = fromSeconds(0.25);
/** Confidence is compared with the share of links that are right, from each of these up to the next. */
const BANDS = [0.5, 0.9, 0.99];

export interface Case extends FirstPasses {
  readonly truth: Indexes;
}

interface Joined extends Indexes {
  readonly links: readonly FoundLink[];
}

/** Links and repaired voices, on programmes of both casts that nothing was tuned on. */
export async function measureLinks({ firstSeed, seconds }: typeof LENGTHS.usual): Promise<Figure[]> {
  const cases: Case[] = [];
  for (let seed = firstSeed; seed < firstSeed + PROGRAMMES; seed++) {
    const [name, cast, size] = seed % 2 ? ['studio.mpg', 'studio', '352x288'] : ['wild.mp4', 'wild', '640x360'];
    const file = await programme(name, cast, { seed, seconds, size });
    console.error(`Linking ${cast} programme ${seed}, of ${seconds} s`);
    const [voices, faces] = await Promise.all(
      ['voices.rttm', 'faces.csv'].map((each) => readIndex(truthOf(file, each))),
    );
    cases.push({ ...(await firstPasses(file)), truth: { voices, faces } });
  }
  return [...linkFigures(cases), ...repairFigures(cases)].map((figure) => ({
    ...figure,
    name: `${seconds / 60} minutes: ${figure.name}`,
  }));
}

export function linkFigures(cases: readonly Case[]): Figure[] {
  const marksWith = (engine: 'neural' | 'classic'): Marks[] =>
    cases.map((each) => {
      const found = joined(each[engine], each.faces);
      return mark(found.links, found, each.truth);
    });
  const rival = (name: string, decide: (found: Indexes) => readonly FoundLink[]): Figure => {
    const marks = cases.map(({ neural, faces, truth }) => {
      const found = { voices: neural.segments, faces: faces.segments };
      return mark(decide(found), found, truth);
    });
    return reported(`Links right by ${name} (%)`, shareRight(marks));
  };
  const ours = marksWith('neural');
  const links = ours.flatMap((marks) => marks.links);
  return [
    reported(`People heard, in ${cases.length} programmes`, ours.flatMap(({ people }) => people).length),
    atLeast('Links right (%)', shareRight(ours), 98),
    atMost('Silent people and unseen voices linked', sum(ours.map(({ forbidden }) => forbidden)), 0),
    reported('Links made to the wrong face', links.filter(({ isRight }) => !isRight).length),
    reported('Links right with classic voices (%)', shareRight(marksWith('classic'))),
    rival('co-occurrence alone', ({ voices, faces }) => associate(voices, faces).links),
    rival('row maximum', ({ voices, faces }) =>
      maxima(voices, faces).map(([voice, face]) => ({ voice, face, confidence: 1 })),
    ),
    rival('column maximum', ({ voices, faces }) =>
      maxima(faces, voices).map(([face, voice]) => ({ voice, face, confidence: 1 })),
    ),
    ...(Object.keys(OPERATORS) as Operator[]).map((operator) =>
      rival(
        `the published ${operator}`,
        ({ voices, faces }) => associate(voices, faces, { operator, rowMaximum: true }).links,
      ),
    ),
    ...BANDS.flatMap((least, band) => {
      const own = links.filter(({ confidence }) => confidence >= least && confidence < (BANDS[band + 1] ?? Infinity));
      if (own.length === 0) return [];
      const name = `Confidence ${least} to ${BANDS[band + 1] ?? 1}, ${own.length} links`;
      return [
        reported(`${name}: expected right`, sum(own.map(({ confidence }) => confidence))),
        reported(`${name}: right`, own.filter(({ isRight }) => isRight).length),
      ];
    }),
  ];
}

export function repairFigures(cases: readonly Case[]): Figure[] {
  const der = (voicesOf: (each: Case, place: number) => readonly Labelled[]): number =>
    ratesOf(
      pool(cases.map((each, place) => score(each.truth.voices, voicesOf(each, place), { collar: COLLAR }).components)),
    ).der!;
  return (['neural', 'classic'] as const).flatMap((engine) => [
    reported(
      `DER of ${engine} voices, sound alone (%)`,
      der((each) => each[engine].segments),
    ),
    atMost(
      `DER of ${engine} voices, repaired (%)`,
      der((each) => joined(each[engine], each.faces).voices),
      5,
    ),
    reported(
      `DER of ${engine} voices, under another programme's picture (%)`,
      der((each, place) => joined(each[engine], cases[(place + 2) % cases.length].faces).voices),
    ),
  ]);
}

function joined(voices: FoundTrack, faces: FoundTrack): Joined {
  const untouched = (track: FoundTrack): StoredIndex => ({ ...track, trackId: newId(), replaces: track });
  const tracks = [
    voices,
    faces,
    ...joinIndexes({ voices: untouched(voices), faces: untouched(faces), costumes: null }),
  ];
  const latest = (name: string): FoundTrack => tracks.findLast((track) => track.name === name)!;
  return { voices: latest('voices').segments, faces: latest('faces').segments, links: latest('people').cast!.links };
}

/** Each label of `rows`, with the label of `columns` that shares most time with it. */
function maxima(rows: readonly Labelled[], columns: readonly Labelled[]): [string, string][] {
  const [first, second] = [rows, columns].map(indexOf);
  return rowMaxima(intersection(first, second)).flatMap((column, row): [string, string][] =>
    column < 0 ? [] : [[first.labels[row], second.labels[column]]],
  );
}

function shareRight(marks: readonly Marks[]): number {
  const people = marks.flatMap((each) => each.people);
  return percent(people.filter(Boolean).length, people.length)!;
}
