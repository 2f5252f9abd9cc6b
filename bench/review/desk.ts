import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FoundTrack } from '#app/analysers/findings.ts';
import { applyChanges, contentsOf, timelineOf, trackOf, type Contents } from '#app/annotation/contents.ts';
import type { Change } from '#app/annotation/edit.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { followInPeople } from '#app/review/people-track.ts';
import type { TrackEvidence } from '#app/review/reviewing.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openProject, type Project } from '#main/store/project.ts';
import { personIn, SCORED, type Scored, type Truth } from './truth.ts';

/** A first pass as the window gets it from the store. */
export interface Opened {
  readonly contents: Contents;
  readonly evidence: readonly TrackEvidence[];
}

export function inScratchProject<Result>(work: (project: Project) => Result): Result {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'castline-bench-'));
  const project = openProject(join(scratch.path, 'review.castline'), { create: true });
  try {
    return work(project);
  } finally {
    project.close();
  }
}

export async function openPass(file: string, found: readonly FoundTrack[]): Promise<Opened> {
  const media = await probeMedia(file);
  return inScratchProject((project) => {
    const { id } = project.addRecording(media);
    project.saveFindings(id, found);
    return { contents: contentsOf(project.annotations(id)), evidence: project.trackEvidence(id) };
  });
}

/** Makes an edit as the window does. */
export function edited(contents: Contents, changes: readonly Change[]): Contents {
  const changed = applyChanges(contents, changes);
  return applyChanges(changed, followInPeople(changed, changes));
}

export function segmentsOf(contents: Contents, role: Scored): readonly Segment[] {
  return timelineOf(contents, mainTrack(contents.tracks, role)!.id).segments;
}

/** Who is really in a segment of any track. An outfit lies in its wearer's tile. */
export function personOf(truth: Truth, contents: Contents, segment: Segment): string | null {
  return personIn(truth, SCORED[trackOf(contents, segment.trackId)!.role === 'voices' ? 0 : 1], segment);
}
