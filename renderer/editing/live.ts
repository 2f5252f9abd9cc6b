import { trackOf } from '#app/annotation/contents.ts';
import { holds, span } from '#app/annotation/time.ts';
import { usePlayer, usePlayhead } from '../player/player-state.ts';
import { isPlayingSpan, now, onSeek } from '../player/transport.ts';
import { useLanes, type Ghost } from '../timeline/lanes-state.ts';
import { byKey, create, giveByKey } from './labelling.ts';
import { markedSpan, select, useWorkspace } from './workspace.ts';

/** A key that comes up sooner than this was pressed, not held. */
const SHORTEST_HOLD_MS = 250;

/**
 * While the recording plays, a held key labels the time for which it is down, or until the playhead jumps. Several may
 * be held at once. Gives what to do when it comes up, or nothing if the key has its ordinary meaning now.
 */
export function holdKey(key: string): (() => void) | undefined {
  const { playing, rate } = usePlayer.getState();
  if (!playing || rate < 0 || isPlayingSpan() || markedSpan()) return undefined;
  const [{ contents, trackId, recording }, begin, pressed] = [useWorkspace.getState(), now(), performance.now()];
  const label = contents.labels.find((each) => each.trackId === trackId && each.key === key)?.text ?? '';

  let ghost: Ghost | undefined;
  const draw = (next?: Ghost): void => {
    useLanes.setState(({ ghosts }) => ({
      ghosts: [...ghosts.filter((each) => each !== ghost), ...(next ? [next] : [])],
    }));
    ghost = next;
  };
  const stops = [
    usePlayhead.subscribe(({ time }) => draw({ begin, end: time, label, trackId: trackId ?? -1, of: null })),
    onSeek(finish),
  ];

  function finish(): void {
    if (stops.length === 0) return;
    for (const stop of stops.splice(0)) stop();
    draw();
    const state = useWorkspace.getState();
    if (recording?.id !== state.recording?.id) return;
    const isBrief = performance.now() - pressed < SHORTEST_HOLD_MS;
    const opened = state.marks && state.marks.begin < begin ? state.marks.begin : null;
    if (isBrief && opened !== null) return create(span(opened, begin), byKey(key));
    if (isBrief && state.selection.some((segment) => holds(segment, begin))) return giveByKey(key);
    create(span(begin, now()), byKey(key), trackOf(state.contents, trackId));
    select([]);
  }
  return finish;
}
