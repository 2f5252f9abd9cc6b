import { contentsOf, type Contents } from '#app/annotation/contents.ts';
import { reword } from '#app/annotation/label-edits.ts';
import type { Recognition } from '#app/review/reviewing.ts';
import { probeMedia } from '#main/media/probe.ts';
import { reported, type Figure } from '../figure.ts';
import { inScratchProject, segmentsOf } from './desk.ts';
import type { FirstPass } from './first-passes.ts';
import { ownerOf, SCORED, type Scored, type Truth } from './truth.ts';

export interface Episode extends FirstPass {
  readonly truth: Truth;
}

/** What was suggested for one cluster of the later episode. */
export interface Verdict {
  readonly role: Scored;
  readonly outcome: (typeof OUTCOMES)[number];
  readonly similarity: number | undefined;
}

const OUTCOMES = ['right', 'wrong', 'missed', 'stranger left alone', 'stranger given a name'] as const;

interface Cluster {
  readonly role: Scored;
  readonly label: string;
  readonly person: string;
}

function clustersIn(truth: Truth, contents: Contents): Cluster[] {
  return SCORED.flatMap((role) =>
    [...Map.groupBy(segmentsOf(contents, role), ({ label }) => label)].flatMap(([label, own]) => {
      const { person } = ownerOf(truth, role, own);
      return person ? { role, label, person } : [];
    }),
  );
}

/**
 * Names every cluster of the earlier episode after whoever fills most of it, and reads the suggestions in the later. Then
 * each person in turn is left out of the naming, which makes them a stranger among all the others.
 */
export async function verdictsOn(earlier: Episode, later: Episode): Promise<Verdict[]> {
  const media = await Promise.all([earlier, later].map(({ heard }) => probeMedia(heard)));
  const without = (stranger: string | null): Verdict[] =>
    inScratchProject((project) => {
      const [first, second] = [earlier, later].map(({ found, truth }, index) => {
        const { id } = project.addRecording(media[index]);
        project.saveFindings(id, found);
        const contents = contentsOf(project.annotations(id));
        return { id, contents, clusters: clustersIn(truth, contents) };
      });
      const named = first.clusters.filter(({ person }) => person !== stranger);
      const changes = reword(first.contents, (text) => named.find(({ label }) => label === text)?.person ?? text);
      project.apply({ name: 'Name people', recordingId: first.id, changes });
      const suggested = new Map(
        project
          .recognitions(second.id)
          .map((each) => [second.contents.labels.find(({ id }) => id === each.labelId)!.text, each]),
      );
      return second.clusters
        .filter(({ person }) => stranger === null || person === stranger)
        .map((cluster) => verdictOn(cluster, named, suggested.get(cluster.label)));
    });
  const people = new Set(SCORED.flatMap((role) => later.truth[role].map(({ label }) => label)));
  return [null, ...people].flatMap(without);
}

function verdictOn({ role, person }: Cluster, named: readonly Cluster[], suggested: Recognition | undefined): Verdict {
  const isKnown = named.some((each) => each.role === role && each.person === person);
  const known = suggested ? (suggested.name === person ? 'right' : 'wrong') : 'missed';
  const unknown = suggested ? 'stranger given a name' : 'stranger left alone';
  return { role, outcome: isKnown ? known : unknown, similarity: suggested?.similarity };
}

export function recognitionFigures(name: string, verdicts: readonly Verdict[]): Figure[] {
  return SCORED.flatMap((role) =>
    OUTCOMES.map((outcome) =>
      reported(
        `recognition, ${name}, ${role}, ${outcome}`,
        verdicts.filter((each) => each.role === role && each.outcome === outcome).length,
      ),
    ),
  );
}
