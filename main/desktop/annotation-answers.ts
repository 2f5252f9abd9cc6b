import { contentsOf } from '#app/annotation/contents.ts';
import { Draft } from '#app/annotation/draft.ts';
import type { Id } from '#app/annotation/id.ts';
import { namePerson, replaceLabels, reword } from '#app/annotation/label-edits.ts';
import { matcher, replacer } from '#app/annotation/search.ts';
import { castOf } from '#app/review/cast.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';

type Asked =
  | 'annotations'
  | 'firstPass'
  | 'evidence'
  | 'recognitions'
  | 'namePerson'
  | 'applyEdit'
  | 'travel'
  | 'travelTo'
  | 'setUnsaved'
  | 'history'
  | 'findInProject'
  | 'replaceInProject';

export function annotationAnswers(desk: Desk): Pick<Answers, Asked> {
  return {
    annotations: (recordingId) => desk.project.annotationsJson(recordingId),
    firstPass: (trackId) => JSON.stringify(desk.project.firstPass(trackId)),
    evidence: (recordingId) => desk.project.trackEvidence(recordingId),
    recognitions: (recordingId) => desk.project.recognitions(recordingId),
    namePerson(personId, name) {
      const { project } = desk;
      const appearances = project.appearancesOf(personId);
      const recordingIds = [...new Set(appearances.map(({ recordingId }) => recordingId))];
      const everywhere = recordingIds.flatMap((id) => {
        const draft = new Draft(contentsOf(project.annotations(id)));
        for (const appearance of appearances.filter(({ recordingId }) => recordingId === id)) {
          const own = castOf(draft.contents).find(({ person }) => person?.id === appearance.personId)?.labels[0];
          if (own) draft.make(namePerson(draft.contents, own, name));
        }
        return draft.changes;
      });
      // A person's own row is shared among recordings, and changes once.
      const renamed = new Set<Id>();
      const changes = everywhere.filter(
        ({ table, before }) => table !== 'people' || (!renamed.has(before!.id) && renamed.add(before!.id)),
      );
      project.apply({
        name: `Name “${name}”`,
        recordingId: recordingIds.length === 1 ? recordingIds[0] : null,
        changes,
      });
      desk.changed(recordingIds);
    },
    applyEdit(edit) {
      desk.project.apply(JSON.parse(edit));
      desk.relistSoon();
    },
    travel(direction) {
      const edit = desk.project[direction]();
      desk.changed([]);
      return JSON.stringify(edit);
    },
    travelTo(step) {
      desk.project.travelTo(step);
      desk.changed([]);
    },
    setUnsaved: (hasUnsaved) => void (desk.hasUnsaved = hasUnsaved),
    history: (latest) => (desk.isOpen ? desk.project.history(latest) : []),
    findInProject: (search) => JSON.stringify(desk.project.find(matcher(search))),
    replaceInProject(search, replacement, how) {
      const { project } = desk;
      const recordingIds = project.recordingsUsing(matcher(search));
      const replace = replacer(search, replacement);
      const plan = how === 'rename' ? reword : replaceLabels;
      const changes = recordingIds.flatMap((id) => plan(contentsOf(project.annotations(id)), replace));
      project.apply({ name: `Replace “${search.text}” with “${replacement}” everywhere`, recordingId: null, changes });
      desk.changed(recordingIds);
      return changes.filter(({ table }) => table === 'segments').length;
    },
  };
}
