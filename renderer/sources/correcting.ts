import type { Activity, Stroke } from '#app/analysers/sources/markings.ts';
import { addStroke, chooseSource, isLeftOut, moveSource, removeStrokes } from '#app/analysers/sources/sources-track.ts';
import { labelOf, vocabularyOf } from '#app/annotation/contents.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { span } from '#app/annotation/time.ts';
import type { Point } from '#app/signal/warp.ts';
import { pick } from '../controls/Picker.tsx';
import { edit } from '../editing/saving.ts';
import { markedSpan, useWorkspace } from '../editing/workspace.ts';
import { usePlayhead } from '../player/player-state.ts';
import { notify } from '../shell/notices.ts';
import { BRUSHES, sourcesTrack, useSources } from './sources-state.ts';

export function togglePainting(kind: Stroke['kind']): void {
  useSources.setState(({ painting, view }) => ({
    painting: painting === kind ? null : kind,
    view: view === 'picture' ? 'mask' : view,
  }));
}

export function stepBrush(direction: 1 | -1): void {
  useSources.setState(({ brush }) => ({ brush: BRUSHES[BRUSHES.indexOf(brush) + direction] ?? brush }));
}

export function paintStroke(stroke: Stroke): void {
  edit(`Paint ${stroke.kind}`, () => addStroke(sourcesTrack()!, stroke));
}

/** In the marked span, or else on the frame on screen. */
export function clearPaint(): void {
  const shown = usePlayhead.getState().shown ?? 0;
  const changes = removeStrokes(sourcesTrack()!, markedSpan() ?? span(shown, shown + 1));
  if (changes.length > 0) edit('Clear paint', () => changes);
  else notify(markedSpan() ? 'Nothing is painted in the marked span.' : 'Nothing is painted on this frame.');
}

function keepOnly(label: string | null): void {
  edit(label === null ? 'Keep every source' : 'Keep one source', (contents) =>
    chooseSource(contents, sourcesTrack()!, label),
  );
}

/** Keeps this source alone, or if it is alone already, all again. */
export function toggleSource(label: string): void {
  const [{ id }, { contents }] = [sourcesTrack()!, useWorkspace.getState()];
  const isAlone = !isLeftOut(labelOf(contents, id, label)) && vocabularyOf(contents, id).some(isLeftOut);
  keepOnly(isAlone ? null : label);
}

export async function askWhichSource(): Promise<void> {
  const labels = vocabularyOf(useWorkspace.getState().contents, sourcesTrack()!.id);
  const options = [
    ...labels.map((label) => ({ value: label.text, text: label.text, label })),
    { value: '', text: 'Every source' },
  ];
  const chosen = await pick({ title: 'Keep in the mask', options });
  if (chosen !== null) keepOnly(chosen || null);
}

export function shiftSource(activity: Segment & Activity, by: Point): void {
  edit('Move source', (contents) => moveSource(contents, activity, by));
}
