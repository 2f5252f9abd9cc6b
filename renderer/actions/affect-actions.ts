import { fillCurve } from '#app/annotation/curve-edits.ts';
import { rangeOf } from '#app/annotation/curve.ts';
import { refuseIfLocked } from '#app/annotation/track-edits.ts';
import { AXES, isCurve, type Axis, type CurveTrack } from '#app/annotation/track.ts';
import { readNumber } from '#app/formats/curves/number.ts';
import { chooseAxes, movePoint, NEUTRAL_POINT, useAffect } from '../affect/affect-state.ts';
import { startRating, stopRating } from '../affect/rating.ts';
import { glide, nudge } from '../affect/steering.ts';
import { pick } from '../controls/Picker.tsx';
import { edit } from '../editing/saving.ts';
import { changeTrack } from '../editing/tracks.ts';
import { activeTrack, markedSpan } from '../editing/workspace.ts';
import { isReady, pause } from '../player/transport.ts';
import { defineActions, type Action } from './action.ts';

type Plan = Omit<Action, 'id'>;

const isRating = (): boolean => useAffect.getState().isRating;
const hasMarkedCurve = (): boolean => isCurve(activeTrack()) && markedSpan() !== null;

function steering(name: string, key: string, axis: Axis, direction: 1 | -1): Plan {
  return {
    name: `${name} (while rating)`,
    key,
    applies: isRating,
    run: () => nudge(axis, direction),
    hold: () => glide(axis, direction),
  };
}

function rating(name: string, axes: readonly Axis[]): Plan {
  return {
    name,
    applies: () => !isRating(),
    isOn: () => useAffect.getState().axes.join() === axes.join(),
    run: () => chooseAxes(axes),
  };
}

async function setValue(track: CurveTrack): Promise<void> {
  const [marked, [low, high]] = [markedSpan()!, rangeOf(track.curve)];
  const fits = (value: number | null): boolean => value !== null && value >= low && value <= high;
  const typed = await pick({
    title: `Value of “${track.name}” between the marks`,
    free: true,
    flawIn: (text) => (fits(readNumber(text)) ? null : `Type a number from ${low} to ${high}.`),
  });
  if (typed !== null) edit('Set curve', (contents) => fillCurve(contents, track, marked, readNumber(typed)));
}

async function setScale(track: CurveTrack): Promise<void> {
  refuseIfLocked(track);
  const endsIn = (text: string): number[] =>
    text
      .trim()
      .split(/\s+(?:to\s+)?/)
      .map((end) => readNumber(end) ?? NaN);
  const typed = await pick({
    title: `Scale of “${track.name}”`,
    hint: 'Its values stay as they are. Curves on different scales are compared end to end.',
    initial: rangeOf(track.curve).join(' to '),
    free: true,
    flawIn(text) {
      const [low, high, more] = endsIn(text);
      return low < high && more === undefined ? null : 'Type its ends, as in “1 to 9”.';
    },
  });
  if (typed === null) return;
  const [low, high] = endsIn(typed);
  changeTrack('Change scale of curve', track, { curve: { ...track.curve, range: [low, high] } });
}

export const AFFECT_ACTIONS = defineActions({
  rate: {
    name: 'Rate valence and arousal, or stop',
    key: 'Shift+R',
    applies: isReady,
    run() {
      if (!isRating()) return startRating();
      pause();
      return stopRating();
    },
  },
  rateBoth: rating('Rate both axes at once', AXES),
  rateValence: rating('Rate valence alone', ['valence']),
  rateArousal: rating('Rate arousal alone', ['arousal']),
  moreNegative: steering('More negative', 'Left', 'valence', -1),
  morePositive: steering('More positive', 'Right', 'valence', 1),
  moreActive: steering('More active', 'Up', 'arousal', 1),
  morePassive: steering('More passive', 'Down', 'arousal', -1),
  neutral: { name: 'Neutral (while rating)', key: '0', applies: isRating, run: () => movePoint(NEUTRAL_POINT) },
  setCurve: {
    name: 'Set the curve between the marks…',
    key: 'Shift+V',
    applies: hasMarkedCurve,
    run: () => setValue(activeTrack() as CurveTrack),
  },
  eraseCurve: {
    name: 'Erase the curve between the marks',
    key: 'Delete',
    applies: hasMarkedCurve,
    run: () =>
      edit('Erase part of a curve', (contents) =>
        fillCurve(contents, activeTrack() as CurveTrack, markedSpan()!, null),
      ),
  },
  curveScale: {
    name: 'Scale of the curve…',
    applies: () => isCurve(activeTrack()),
    run: () => setScale(activeTrack() as CurveTrack),
  },
});
