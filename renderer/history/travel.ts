import { netEffect } from '#app/annotation/contents.ts';
import type { Edit } from '#app/annotation/edit.ts';
import { support } from '#app/annotation/time.ts';
import { stopRating } from '../affect/rating.ts';
import { parsed, request } from '../bridge.ts';
import { loadContents, refuseIfUnsaved, show, useSaving } from '../editing/saving.ts';
import { select, useWorkspace } from '../editing/workspace.ts';
import { openRecording } from '../library/opening.ts';
import { notify } from '../shell/notices.ts';
import { reveal } from '../timeline/view.ts';

/** Above this many segments, a step is about a track rather than a place, and the view stays where it is. */
const MOST_REVEALED = 20;

/** Steps wait their turn, because one may have to open another recording before the next can be shown. */
let journey: Promise<unknown> = Promise.resolve();

function inTurn(leg: () => Promise<void>): Promise<void> {
  stopRating();
  const done = journey.then(refuseIfUnsaved).then(leg);
  journey = done.catch(() => {});
  return done;
}

/** Undoes or redoes, and shows where it happened. */
export function travel(direction: 'undo' | 'redo'): Promise<void> {
  return inTurn(() => takeStep(direction));
}

/** Undoes or redoes until this step is the last one done. */
export function travelTo(target: number): Promise<void> {
  return inTurn(async () => {
    await request('travelTo', target);
    await loadContents();
  });
}

async function takeStep(direction: 'undo' | 'redo'): Promise<void> {
  const applied = parsed(await request('travel', direction));
  if (!applied) return notify(`There is nothing to ${direction}.`);
  await display(applied);
  useSaving.setState(({ revision }) => ({ revision: revision + 1 }));
  notify(`${direction === 'undo' ? 'Undid' : 'Redid'}: ${applied.name}`, 'news');
}

async function display({ recordingId, changes }: Edit): Promise<void> {
  const { recording, loaded } = useWorkspace.getState();
  if (recordingId !== null && recordingId !== recording?.id) await openRecording(recordingId);
  else if (recordingId === null || !loaded) return loadContents();
  else show(changes);

  const { removed, added } = netEffect(changes, 'segments');
  const touched = added.length > 0 ? added : removed;
  if (touched.length === 0 || touched.length > MOST_REVEALED) return;
  if (useWorkspace.getState().recording?.id !== recordingId) return;
  select(added);
  reveal(support(touched, Infinity)[0]);
}
