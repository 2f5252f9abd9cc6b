import { expect, test } from 'vitest';
import { added, changed } from '#app/annotation/edit.ts';
import { foundTrack, newProject } from './project.fixture.ts';

test('keeps what a format says of a track, a label or a segment, and adds nothing to other rows', () => {
  const project = newProject();
  project.saveFindings('show', [foundTrack('voices', ['a', 'b'])]);
  const plain = project.annotations('show');
  const extra = { eaf: { id: 'a"1', list: [1.5, null] } };
  const changes = [
    changed('tracks', plain.tracks[0], { extra }),
    changed('labels', plain.labels[0], { extra }),
    added('segments', { ...plain.segments[0], id: 1, begin: 30e6, end: 31e6, extra }),
  ];
  project.apply({ name: 'Import', recordingId: 'show', changes });

  const { tracks, labels, segments } = project.annotations('show');
  expect([tracks[0].extra, labels[0].extra, segments[2].extra]).toEqual([extra, extra, extra]);
  expect(segments[0]).not.toHaveProperty('extra');
  project.undo();
  expect(project.annotations('show')).toStrictEqual(plain);
});
