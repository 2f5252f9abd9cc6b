import { applyChanges, netEffect } from '#app/annotation/contents.ts';
import { overwrite } from '#app/annotation/overwrite.ts';
import { span, type Span } from '#app/annotation/time.ts';
import { bisect } from '#app/annotation/timeline.ts';
import { copyTrack, freeTrackName } from '#app/annotation/track-edits.ts';
import { edit } from '../editing/saving.ts';
import { byThisAnnotator } from '../editing/tracks.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { now, playSpan } from '../player/transport.ts';
import { notify } from '../shell/notices.ts';
import { reveal } from '../timeline/view.ts';
import { timelinesOf } from './following.ts';
import { useScores } from './scores-state.ts';
import { sidesOf } from './sides.ts';

export const SIDE_NAMES = ['A', 'B'];
/** Played before and after a difference, in microseconds: too brief a one cannot be judged alone. */
const CONTEXT = 400_000;

function withContext({ begin, end }: Span): Span {
  return span(Math.max(0, begin - CONTEXT), end + CONTEXT);
}

/** Takes a difference in hand and plays it. False if there is none at that place in the list. */
export function visit(index: number): boolean {
  const { begins, ends } = useScores.getState().comparison!.differences;
  if (index < 0 || index >= begins.length) return false;
  const current = span(begins[index], ends[index]);
  useScores.setState({ current });
  reveal(current);
  playSpan(withContext(current));
  return true;
}

/** From the difference in hand or, once the playhead has been moved away from that, from the playhead. */
export function stepDifference(direction: 1 | -1): void {
  const { comparison, current } = useScores.getState();
  const heard = current && withContext(withContext(current));
  const from = current && heard && now() >= heard.begin && now() <= heard.end ? current : span(now(), now());
  const { begins, ends } = comparison!.differences;
  const index =
    direction > 0
      ? bisect(ends.length, (at) => ends[at] > from.end)
      : bisect(begins.length, (at) => begins[at] >= from.begin) - 1;
  if (!visit(index)) notify(`There is no ${direction > 0 ? 'later' : 'earlier'} difference.`);
}

/** Puts what one side says of the difference in hand into the final track, which starts as a copy of A, and goes on. */
export function takeSide(side: 0 | 1): void {
  const [{ comparison, current }, sides] = [useScores.getState(), sidesOf()];
  const timeline = timelinesOf(useWorkspace.getState().contents, sides)?.[side];
  if (!comparison || !current || !timeline) return;
  const given = timeline
    .touching(current)
    .map((each) => ({ ...each, label: comparison.wordings[side].get(each.label) ?? each.label }));
  const taken = edit(`Take side ${SIDE_NAMES[side]}`, (contents) => {
    if (sides.final) return overwrite(contents, sides.final, current, given);
    const copying = copyTrack(contents, sides.first!, {
      name: freeTrackName(contents, 'final'),
      origin: byThisAnnotator(),
    });
    const [final] = netEffect(copying, 'tracks').added;
    return [...copying, ...overwrite(applyChanges(contents, copying), final, current, given)];
  });
  if (!taken) return;
  const { ends } = comparison.differences;
  if (visit(bisect(ends.length, (at) => ends[at] > current.end))) return;
  notify('That was the last difference.', 'news');
}
