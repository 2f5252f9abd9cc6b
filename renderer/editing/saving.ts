import { create } from 'zustand';
import { applyChanges, contentsOf, netEffect, timelineOf, trackOf, type Contents } from '#app/annotation/contents.ts';
import type { Change, Edit } from '#app/annotation/edit.ts';
import { respectLength } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { respectLocks } from '#app/annotation/track-edits.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { followParents } from '#app/formats/eaf/follow-parents.ts';
import { followInPeople } from '#app/review/people-track.ts';
import { parsed, request } from '../bridge.ts';
import { notify } from '../shell/notices.ts';
import { useView } from '../timeline/view.ts';
import { useWorkspace } from './workspace.ts';

interface Saving {
  /** Edits that are shown and not yet on disk. */
  readonly pending: number;
  /** Edits that the store refused, kept for another try. */
  readonly unsaved: { readonly reason: string; readonly edits: readonly Edit[] } | null;
  /** Rises whenever the history changes. */
  readonly revision: number;
}

export const useSaving = create<Saving>(() => ({ pending: 0, unsaved: null, revision: 0 }));

/** Counts the changes shown, so that a snapshot which they have overtaken can be told. */
let shown = 0;

/**
 * Makes one step of the history: shows it at once, and stores it. Where a rule forbids it, says why and gives null.
 * Otherwise gives the segments that it made or changed.
 */
export function edit(
  name: string,
  plan: (contents: Contents) => readonly Change[],
  continues: boolean = false,
): readonly Segment[] | null {
  const { recording, contents, loaded } = useWorkspace.getState();
  if (!recording || !loaded) return null;
  try {
    refuseIfUnsaved();
    const planned = plan(contents);
    respectLocks(contents, planned);
    if (recording.media) respectLength(planned, useView.getState().length);
    if (planned.length > 0) {
      const edited = applyChanges(contents, planned);
      const following = [...followParents(contents, planned), ...followInPeople(edited, planned)];
      const changes = [...planned, ...following];
      void store({ name, recordingId: recording.id, changes, continues });
      show(changes, applyChanges(edited, following));
    }
    return netEffect(planned, 'segments').added;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    notify(error.message);
    return null;
  }
}

/** A further change would be planned without the refused ones, which then could not be tried again. */
export function refuseIfUnsaved(): void {
  if (useSaving.getState().unsaved) throw new Failure('An edit is not saved. Try it again or discard it first.');
}

export function setUnsaved(unsaved: Saving['unsaved']): void {
  useSaving.setState({ unsaved });
  void request('setUnsaved', unsaved !== null);
}

async function store(made: Edit): Promise<void> {
  useSaving.setState(({ pending }) => ({ pending: pending + 1 }));
  try {
    await request('applyEdit', JSON.stringify(made));
    useSaving.setState(({ pending, revision }) => ({ pending: pending - 1, revision: revision + 1 }));
  } catch (error) {
    const { pending, unsaved } = useSaving.getState();
    setUnsaved({ reason: unsaved?.reason ?? messageOf(error), edits: [...(unsaved?.edits ?? []), made] });
    useSaving.setState({ pending: pending - 1 });
    // The window must never show as done what is not on disk.
    await loadContents();
  }
}

export async function retryUnsaved(): Promise<void> {
  const edits = useSaving.getState().unsaved?.edits ?? [];
  setUnsaved(null);
  await Promise.all(edits.map(store));
  await loadContents();
}

export function show(
  changes: readonly Change[],
  contents: Contents = applyChanges(useWorkspace.getState().contents, changes),
): void {
  shown++;
  const { selection } = useWorkspace.getState();
  const { removed, added } = netEffect(changes, 'segments');
  const gone = new Set(removed.map(({ id }) => id));
  const successors = new Map(added.map((segment) => [segment.id, segment]));
  const stillSelected = selection.flatMap((each) => successors.get(each.id) ?? (gone.has(each.id) ? [] : each));
  setContents(contents, stillSelected);
}

/** Reads the open recording from the store. */
export async function loadContents(): Promise<void> {
  const [recordingId, shownBefore] = [useWorkspace.getState().recording?.id, shown];
  if (recordingId === undefined) return;
  const json = await request('annotations', recordingId);
  const { recording, selection } = useWorkspace.getState();
  if (recording?.id !== recordingId) return;
  if (shown !== shownBefore) return loadContents();
  const contents = contentsOf(parsed(json));
  const stillSelected = selection.flatMap((segment) => timelineOf(contents, segment.trackId).find(segment) ?? []);
  setContents(contents, stillSelected);
  useSaving.setState(({ revision }) => ({ revision: revision + 1 }));
}

function setContents(contents: Contents, selection: readonly Segment[]): void {
  const { trackId, label } = useWorkspace.getState();
  const visible = contents.tracks.filter(({ hidden }) => !hidden);
  const active = trackOf(contents, trackId);
  const track = active && !active.hidden ? active : (visible.find(({ role }) => role === 'voices') ?? visible[0]);
  const isKnown = contents.labels.some((each) => each.trackId === track?.id && each.text === label);
  useWorkspace.setState({
    contents,
    loaded: true,
    selection: selection.filter((segment) => visible.some(({ id }) => id === segment.trackId)),
    trackId: track?.id ?? null,
    label: isKnown ? label : '',
  });
}
