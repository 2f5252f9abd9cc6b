import { support, toSeconds } from '#app/annotation/time.ts';
import { isFinal } from '#app/annotation/track.ts';
import { Failure } from '#app/failure.ts';
import { alpha, Coincidences, kappa, readingOf } from '#app/scoring/agreement.ts';
import { inWordsOf, usualMatching, type Matching } from '#app/scoring/matching.ts';
import { runsOf } from '#app/scoring/runs.ts';
import { percent } from '#app/scoring/score.ts';
import { extentOf, turnsOf } from '#app/scoring/turns.ts';
import { inColumns } from './columns.ts';
import { byId, noMatch, regionsFor, some, withIds } from './pairing.ts';
import { readSource, readUem, sideOf, titleOf, type Side, type Source } from './sides.ts';

interface Options {
  readonly track?: readonly string[];
  readonly recording?: string;
  readonly trackPerSpeaker?: boolean;
  readonly uem?: string;
  readonly match?: Matching;
  readonly json?: boolean;
}

export async function printAgreement(paths: readonly string[], options: Options): Promise<void> {
  const uem = await readUem(options);
  const sides = withIds(await readAnnotators(paths, options), uem);
  const [lead, all] = [sides[0], sides.map(byId)];
  const ids = lead.parts.map(({ id }) => id).filter((id) => all.every((parts) => parts.has(id)));
  if (ids.length === 0)
    throw noMatch(sides.find(({ parts }) => !parts.some(({ id }) => all[0].has(id))) ?? sides.at(-1)!, lead);
  const regions = uem && regionsFor(lead, uem);
  const shared = new Set(ids.filter((id) => !regions || regions.has(id)));
  const odd = new Map(
    sides.flatMap(({ parts }) => parts.filter(({ id }) => !shared.has(id)).map((part) => [part.id, part])),
  );
  if (odd.size > 0) console.error(`Left out, as not every file or track has it: ${some([...odd.values()])}.`);

  const recordings = [...shared].map((id) => ({ id, turns: all.map((parts) => turnsOf(parts.get(id)!.segments)) }));
  const vocabularies = sides.map((_, side) => recordings.flatMap(({ turns }) => turns[side].labels));
  const matching = options.match ?? usualMatching(vocabularies[0], vocabularies.slice(1).flat());
  const pairs = sides.flatMap((_, second) =>
    sides.slice(0, second).map((_side, first) => ({ first, second, times: new Coincidences() })),
  );
  for (const { id, turns } of recordings) {
    const region = regions ? support(regions.get(id)!.segments) : extentOf(...turns);
    const [first, ...rest] = turns.map(runsOf);
    const runs = [first, ...rest.map((each) => inWordsOf(first, each, region, matching))];
    for (const pair of pairs) pair.times.add(runs[pair.first], runs[pair.second], region);
  }
  if (pairs[0].times.time === 0) throw new Failure(`${lead.path} has no labelled time to compare.`);

  const result = {
    alpha: alpha(pairs.map(({ times }) => times)),
    time: toSeconds(pairs[0].times.time),
    match: matching,
    pairs: pairs.map(({ first, second, times }) => ({
      first: titleOf(sides[first]),
      second: titleOf(sides[second]),
      agreed: percent(times.agreed, times.time),
      kappa: kappa(times),
    })),
  };
  if (options.json) return console.log(JSON.stringify(result));
  const rows = result.pairs.map((pair) => [
    pair.first,
    pair.second,
    pair.agreed!.toFixed(2),
    pair.kappa?.toFixed(3) ?? '-',
  ]);
  console.log(`${inColumns([['one', 'other', 'time agreed (%)', "Cohen's kappa"], ...rows], 2)}

Krippendorff's alpha: ${result.alpha?.toFixed(3) ?? '-'}, over ${result.time.toFixed(2)} s, with labels matched by ${matching}.
${readingOf(result.alpha)}
Silence counts as a label, and so does each set of labels that overlap.`);
}

/** Each annotator is a source, or a track of the only source. */
async function readAnnotators(paths: readonly string[], options: Options): Promise<Side[]> {
  const sources = await Promise.all(paths.map((path) => readSource(path)));
  const tracks = options.track ?? (sources.length === 1 ? annotatorsTracks(sources[0]) : []);
  const count = Math.max(sources.length, tracks.length);
  if (count < 2)
    throw new Failure(`${paths[0]} gives only one annotator: add another file, or name two tracks with --track.`);
  if (sources.length > 1 && tracks.length > 1 && sources.length !== tracks.length) {
    throw new Failure(
      `${paths.length} files were given with ${tracks.length} tracks: name one track, or one for each.`,
    );
  }
  return Array.from({ length: count }, (_, place) =>
    sideOf(sources[place] ?? sources[0], { ...options, track: tracks[place] ?? tracks[0], prefersAnnotator: true }),
  );
}

/** The copies that annotators have of the voices, without the final track that was settled from them. */
function annotatorsTracks({ recordings }: Source): string[] {
  const tracks = recordings.flatMap((recording) => recording.tracks);
  const own = tracks.filter(
    ({ name, role, origin }) => role === 'voices' && origin?.by === 'annotator' && !isFinal({ name }),
  );
  return [...new Set(own.map(({ name }) => name))];
}
