import { contentsOf } from '#app/annotation/contents.ts';
import { reword } from '#app/annotation/label-edits.ts';
import { matcher, replacer } from '#app/annotation/search.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';

type Asked =
  | 'annotations'
  | 'firstPass'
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
    replaceInProject(search, replacement) {
      const { project } = desk;
      const recordingIds = project.recordingsUsing(matcher(search));
      const replace = replacer(search, replacement);
      const changes = recordingIds.flatMap((id) => reword(contentsOf(project.annotations(id)), replace));
      project.apply({ name: `Replace “${search.text}” with “${replacement}” everywhere`, recordingId: null, changes });
      desk.changed(recordingIds);
      return changes.filter(({ table }) => table === 'segments').length;
    },
  };
}
