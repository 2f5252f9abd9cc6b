import { expect, test } from 'vitest';
import { findPeople } from '#app/analysers/links/find-people.ts';
import { contentsOf } from '#app/annotation/contents.ts';
import { namePerson } from '#app/annotation/label-edits.ts';
import { markChecked } from '#app/annotation/segment-edits.ts';
import { Import } from '#app/formats/to-changes.ts';
import { castOf } from '#app/review/cast.ts';
import { separate } from '#app/review/people-edits.ts';
import { followed, segmentsIn } from '#app/review/review.fixture.ts';
import { foundTrack, newProject } from './project.fixture.ts';

/** Two people who are heard and seen and one who is only heard, with some of the tracks from a file. */
function associated(imported) {
  const project = newProject();
  const now = () => contentsOf(project.annotations('show'));
  const edit = (plan) => project.apply({ name: 'Edit', recordingId: 'show', changes: followed(now(), plan(now())) });
  const found = [foundTrack('voices', ['S0', 'S1', 'S2']), foundTrack('faces', ['face-1', 'face-2'])];
  const plan = new Import('theirs.csv');
  const tracks = found.filter(({ role }) => imported.includes(role)).map((each) => ({ ...each, origin: undefined }));
  plan.add({ id: 'show', tracks }, now());
  edit(() => plan.changes);
  const people = findPeople({ voices: found[0].segments, faces: found[1].segments, costumes: [] });
  project.saveFindings('show', [...found.filter(({ role }) => !imported.includes(role)), people]);
  const cast = () =>
    castOf(now())
      .flatMap(({ voices, faces }) => [...voices, ...faces].map(({ text }) => text).join(' ') || [])
      .sort();
  return { project, now, edit, cast };
}
const label = ({ labels }, text) => labels.find((each) => each.text === text);

test.for(['voices', 'faces', 'voices and faces'])('links make people of imported %s', (imported) => {
  const { project, now, edit, cast } = associated(imported);
  const linked = ['S0 face-1', 'S1 face-2', 'S2'];
  expect(cast()).toEqual(linked);

  edit((contents) => markChecked(segmentsIn(contents).slice(-1), true));
  expect(segmentsIn(now(), 'people').map(({ begin }) => begin)).toEqual([0, 10e6, 20e6]);
  project.undo();
  edit((contents) => namePerson(contents, label(contents, 'S0'), 'Ana'));
  edit((contents) => separate(contents, label(contents, 'face-2')));
  expect(cast()).toEqual(['Ana Ana', 'S1', 'S2', 'face-2']);

  project.undo();
  project.undo();
  expect(cast()).toEqual(linked);
});
