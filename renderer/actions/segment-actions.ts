import { LABEL_KEYS } from '#app/annotation/label-edits.ts';
import { copyTo, markChecked, removeSegments, setNote } from '#app/annotation/segment-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { pick } from '../controls/Picker.tsx';
import { createMarked, giveByKey, typeLabel } from '../editing/labelling.ts';
import { holdKey } from '../editing/live.ts';
import {
  activeTimeline,
  audition,
  extendSelection,
  neighbour,
  stepSegment,
  underPlayhead,
} from '../editing/navigation.ts';
import { edit } from '../editing/saving.ts';
import {
  joinSelection,
  markBegin,
  markEnd,
  nudge,
  setEdgeHere,
  splitAtPlayhead,
  type Edge,
} from '../editing/shaping.ts';
import { pickTrack } from '../editing/tracks.ts';
import { markedSpan, select, useWorkspace } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';
import { defineActions, hasRecording, hasSelection, hasTrack, type Action, type Sections } from './action.ts';

const selection = (): readonly Segment[] => useWorkspace.getState().selection;
const hasMarks = (): boolean => useWorkspace.getState().marks !== null;

function nudging(name: string, key: string, edges: readonly Edge[], direction: 1 | -1): Omit<Action, 'id'> {
  return {
    name,
    key,
    repeats: true,
    applies: () => hasSelection() || markedSpan() !== null,
    run: (isRepeat) => nudge(edges, direction, isRepeat),
  };
}

function checkAndGoOn(): void {
  if (!edit('Mark checked', () => markChecked(selection(), true))) return;
  const isUnchecked = ({ checked }: Segment): boolean => !checked;
  const next = neighbour(1, isUnchecked);
  if (next) return audition(next);
  const left = activeTimeline().segments.filter(isUnchecked).length;
  notify(
    left > 0
      ? `That was the last. ${left} earlier in this track ${left > 1 ? 'are' : 'is'} unchecked.`
      : 'This track is all checked.',
    'news',
  );
}

export const SEGMENT_ACTIONS = defineActions({
  markBegin: { name: 'Mark begin at the playhead', key: 'I', applies: hasRecording, run: markBegin },
  markEnd: { name: 'Mark end at the playhead', key: 'O', applies: hasRecording, run: markEnd },
  create: { name: 'Create a segment between the marks', key: 'Enter', applies: hasRecording, run: createMarked },
  typeLabel: { name: 'Type a label…', key: 'F2', applies: () => hasSelection() || hasMarks(), run: typeLabel },
  note: {
    name: 'Add a note…',
    key: 'N',
    applies: hasSelection,
    async run() {
      const note = await pick({ title: 'Note', initial: selection().at(-1)!.note, free: true });
      if (note !== null) edit('Write note', () => setNote(selection(), note.trim()));
    },
  },
  check: { name: 'Mark checked and go on', key: 'C', applies: hasTrack, run: checkAndGoOn },
  uncheck: {
    name: 'Mark unchecked',
    key: 'Shift+C',
    applies: hasSelection,
    run: () => edit('Mark unchecked', () => markChecked(selection(), false)),
  },
  split: { name: 'Split at the playhead', key: 'Shift+Enter', applies: hasTrack, run: splitAtPlayhead },
  join: { name: 'Join', key: 'M', applies: hasSelection, run: joinSelection },
  copyTo: {
    name: 'Copy to another track…',
    key: 'Ctrl+D',
    applies: hasSelection,
    async run() {
      const track = await pickTrack(
        'Copy to',
        ({ id, curve }) => id !== selection()[0].trackId && !curve,
        'There is no other track to copy to.',
      );
      if (track) edit('Copy segments', (contents) => copyTo(contents, selection(), track));
    },
  },
  remove: {
    name: 'Delete',
    key: 'Delete',
    scope: 'segments',
    applies: hasSelection,
    run: () => edit(selection().length > 1 ? 'Delete segments' : 'Delete segment', () => removeSegments(selection())),
  },
  beginHere: { name: 'Move begin to the playhead', key: '[', applies: hasSelection, run: () => setEdgeHere('begin') },
  endHere: { name: 'Move end to the playhead', key: ']', applies: hasSelection, run: () => setEdgeHere('end') },
  beginEarlier: nudging('Nudge begin earlier', 'Left', ['begin'], -1),
  beginLater: nudging('Nudge begin later', 'Right', ['begin'], 1),
  endEarlier: nudging('Nudge end earlier', 'Alt+Left', ['end'], -1),
  endLater: nudging('Nudge end later', 'Alt+Right', ['end'], 1),
  moveEarlier: nudging('Move earlier', 'Shift+Left', ['begin', 'end'], -1),
  moveLater: nudging('Move later', 'Shift+Right', ['begin', 'end'], 1),
  next: {
    name: 'Next segment, and play it',
    key: 'Tab',
    scope: 'timeline',
    repeats: true,
    applies: hasTrack,
    run: () => stepSegment(1),
  },
  previous: {
    name: 'Previous segment, and play it',
    key: 'Shift+Tab',
    scope: 'timeline',
    repeats: true,
    applies: hasTrack,
    run: () => stepSegment(-1),
  },
  selectHere: { name: 'Select at the playhead', key: 'S', applies: hasTrack, run: () => select(underPlayhead()) },
  extend: {
    name: 'Add the next segment to the selection',
    key: 'Shift+S',
    repeats: true,
    applies: hasTrack,
    run: extendSelection,
  },
  selectAll: {
    name: 'Select all in the track, or between the marks',
    key: 'Ctrl+A',
    applies: hasTrack,
    run() {
      const marked = markedSpan();
      select(
        marked
          ? activeTimeline().touching({ begin: marked.begin + 1, end: marked.end - 1 })
          : activeTimeline().segments,
      );
    },
  },
  selectLabel: {
    name: 'Select all with this label',
    key: 'Ctrl+Shift+A',
    applies: hasTrack,
    run: () => select(activeTimeline().segments.filter(({ label }) => label === useWorkspace.getState().label)),
  },
  deselect: {
    name: 'Select nothing',
    key: 'Escape',
    applies: hasRecording,
    run() {
      if (document.activeElement?.matches('#timeline, body')) useWorkspace.setState({ selection: [], marks: null });
      document.getElementById('timeline')?.focus();
    },
  },
});

export const KEY_ACTIONS: readonly Action[] = LABEL_KEYS.map((key) => ({
  id: `label${key}`,
  name: `Give label ${key} (hold to label live)`,
  key,
  applies: hasRecording,
  run: () => giveByKey(key),
  hold: () => holdKey(key),
}));

const { typeLabel: label, note, check, uncheck, split, join, copyTo: copy, remove } = SEGMENT_ACTIONS;
export const SEGMENT_MENU: Sections = [[label, note, check, uncheck], [split, join, copy], [remove]];
