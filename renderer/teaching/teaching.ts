import type { LibraryEntry } from '#app/api.ts';
import type { Card } from '#app/teaching/card.ts';
import type { Learnt } from '#app/teaching/requests.ts';
import type { Wishes } from '#app/teaching/subject.ts';
import { listen, request } from '../bridge.ts';
import { refuseIfUnsaved } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { openRecording } from '../library/opening.ts';
import { notify } from '../shell/notices.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useTeaching } from './teaching-state.ts';

const MOST_NOTES = 3;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function followTeaching(): void {
  listen('teaching', (activity) => useTeaching.setState({ activity }));
  useLibrary.subscribe((now, before) => {
    if (now.project?.path !== before.project?.path) useTeaching.setState({ track: null });
  });
}

/** Null if it was cancelled. */
export async function teach(subject: string, track: string): Promise<Learnt | null> {
  useTeaching.setState({ activity: { name: 'Opening the examples', share: 0 } });
  const learnt = await request('teach', subject, track, usePreferences.getState().pronunciations).finally(() =>
    useTeaching.setState({ activity: null }),
  );
  if (learnt) useTeaching.setState({ card: learnt.card });
  return learnt;
}

export function hasMaterial({ media, missing }: LibraryEntry, needs: Card['needs']): boolean {
  return media !== null && !missing && (needs === 'sound' ? media.sounds.length > 0 : media.picture !== null);
}

/** The recordings that the model can label, with the open one first. */
export function labellable({ needs }: Card): string[] {
  const open = useWorkspace.getState().recording?.id;
  const ids = useLibrary.getState().project!.recordings.flatMap((each) => (hasMaterial(each, needs) ? each.id : []));
  return [...ids.filter((id) => id === open), ...ids.filter((id) => id !== open)];
}

export async function proposeIn(
  recordingIds: readonly string[],
  { track, report }: Card,
  wishes?: Wishes,
): Promise<void> {
  refuseIfUnsaved();
  const hasCurves = report.kind === 'affect';
  if (!hasCurves) {
    useTeaching.setState({ track });
    usePreferences.setState({ panel: 'Review' });
  }
  const { counts, notes } = await request('propose', recordingIds, track, wishes);
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const place = counts.length === 1 ? counts[0].recordingId : counted(counts.length, 'recording');
  if (counts.length > 0) notify(`${hasCurves ? 'Curves' : counted(total, 'proposal')} in ${place}.`, 'news');
  const more = notes.length > MOST_NOTES ? `\nAnd ${notes.length - MOST_NOTES} more.` : '';
  if (notes.length > 0) notify(notes.slice(0, MOST_NOTES).join('\n') + more, 'problem');
}

export async function saveModel(): Promise<string | null> {
  const path = await request('saveModel');
  if (path) notify(`Saved the model as ${path}.`, 'news');
  return path;
}

/** The other recordings that have proposals on this track, going round the library from the open one. */
export async function proposalsElsewhere(track: string): Promise<string[]> {
  const waiting = new Set(await request('recordingsWithProposals', track));
  const ids = useLibrary.getState().project?.recordings.map(({ id }) => id) ?? [];
  const open = ids.indexOf(useWorkspace.getState().recording?.id ?? '');
  return [...ids.slice(open + 1), ...ids.slice(0, Math.max(0, open))].filter((id) => waiting.has(id));
}

export async function goToProposals(track: string): Promise<void> {
  const [next] = await proposalsElsewhere(track);
  if (next === undefined) return notify(`No other recording has proposals on “${track}”.`);
  usePreferences.setState({ panel: 'Review' });
  await openRecording(next);
}
