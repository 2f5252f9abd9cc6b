import type { Contents } from '#app/annotation/contents.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { toSeconds } from '#app/annotation/time.ts';
import { USUAL_FINENESS } from '#app/review/regrouping.ts';
import { Reviewer } from '#app/review/reviewer.ts';
import { reported, type Figure } from '../figure.ts';
import { edited, segmentsOf, type Opened } from './desk.ts';
import { confusionOf, SCORED, type Truth } from './truth.ts';

/** What the Regroup slider does to each track of each first pass, from where it starts. */
export function regroupingFigures(passes: readonly { truth: Truth; opened: Opened }[]): Figure[] {
  const tracks = passes.flatMap(({ truth, opened: { contents, evidence } }) => {
    const reviewer = new Reviewer(evidence, null);
    return SCORED.map((role) => {
      const people = new Set(truth[role].map(({ label }) => label)).size;
      const errorsIn = (each: Contents): { miscount: number; confusion: number } => ({
        miscount: Math.abs(new Set(segmentsOf(each, role).map(({ label }) => label)).size - people),
        confusion: toSeconds(confusionOf(truth, role, segmentsOf(each, role)).confusion),
      });
      const proposal = reviewer.regroup(contents, mainTrack(contents.tracks, role)!, USUAL_FINENESS);
      return { before: errorsIn(contents), after: errorsIn(edited(contents, proposal?.changes ?? [])) };
    });
  });
  return (['before', 'after'] as const).flatMap((moment) => {
    const mean = (error: 'miscount' | 'confusion'): number =>
      tracks.reduce((sum, track) => sum + track[moment][error], 0) / tracks.length;
    return [
      reported(`${moment} regrouping, groups too many or too few in a track`, mean('miscount')),
      reported(`${moment} regrouping, confusion in a track (s)`, mean('confusion')),
    ];
  });
}
