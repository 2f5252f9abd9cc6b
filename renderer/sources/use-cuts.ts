import { useEffect, useMemo, useRef, useState } from 'react';
import type { CutGroup } from '#app/analysers/sources/cut-group.ts';
import { groupAt, planGroup, type Markings } from '#app/analysers/sources/markings.ts';
import type { Listening } from '#app/api.ts';
import { messageOf } from '#app/failure.ts';
import { request } from '../bridge.ts';
import { usePlayhead } from '../player/player-state.ts';
import { notify } from '../shell/notices.ts';

/** The groups that are wanted, counted from the one on screen, in the order in which they are cut. */
const AROUND = [0, 1, 2, -1];
/** Cuts that are kept, of about 3 MB each, so that undoing and going back wait for nothing. */
const MOST_KEPT = 24;
const NOTHING: CutGroup = { width: 1, height: 1, frames: [] };

interface Wanted {
  readonly group: number;
  readonly key: string;
}

export interface Cuts {
  /** The latest cut of a group, which may be of earlier markings while it is being redone. Null where none is planned. */
  readonly of: (group: number) => CutGroup | null | undefined;
  /** Whether the group on screen is still to be cut as it is now marked. */
  readonly isBehind: boolean;
}

/** Has the groups around the playhead cut, one at a time, as the markings change. */
export function useCuts(listening: Listening, markings: Markings): Cuts {
  const shownGroup = usePlayhead(({ shown, time }) => groupAt(shown ?? time));
  const [kept, setKept] = useState<readonly (Wanted & { readonly cut: CutGroup })[]>([]);
  const isAsking = useRef(false);
  const wanted = useMemo(
    () =>
      AROUND.flatMap((step) => {
        const plan = planGroup(markings, shownGroup + step);
        return plan && plan.group >= 0 ? { group: plan.group, plan, key: JSON.stringify([listening, plan]) } : [];
      }),
    [listening, markings, shownGroup],
  );
  const missing = wanted.find(({ key }) => !kept.some((each) => each.key === key));

  useEffect(() => {
    if (!missing || isAsking.current) return;
    isAsking.current = true;
    void request('cutSources', listening, missing.plan)
      .catch((error: unknown) => (notify(messageOf(error), 'problem'), NOTHING))
      .then((cut) => {
        isAsking.current = false;
        setKept((earlier) => [...earlier, { ...missing, cut }].slice(-MOST_KEPT));
      });
  }, [listening, missing, kept]);

  const of = useMemo(
    () => (group: number) => {
      const key = wanted.find((each) => each.group === group)?.key;
      if (!key) return planGroup(markings, group) && undefined;
      return (kept.find((each) => each.key === key) ?? kept.findLast((each) => each.group === group))?.cut;
    },
    [kept, wanted, markings],
  );
  return { of, isBehind: missing?.group === shownGroup };
}
