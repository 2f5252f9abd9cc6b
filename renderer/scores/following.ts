import { timelineOf, type Contents } from '#app/annotation/contents.ts';
import type { Id } from '#app/annotation/id.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import { mainTrack } from '#app/annotation/main-track.ts';
import { Timeline } from '#app/annotation/timeline.ts';
import type { Role, Track } from '#app/annotation/track.ts';
import { turnsOf, type Turns } from '#app/scoring/turns.ts';
import { parsed, request } from '../bridge.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { NO_FINDINGS, useScores, type Findings } from './scores-state.ts';
import { sidesOf, type Sides } from './sides.ts';
import type { Question } from './worker.ts';

/** A run of edits, such as a held key makes, is scored once it pauses for this long. */
const PAUSE_MS = 150;

const packed = new WeakMap<Timeline, Turns>();
/** The last that was needed. A first pass never changes: analysing again makes a track with another id. */
let firstPass: { readonly trackId: Id; readonly timeline: Timeline } | null = null;

function turnsIn(timeline: Timeline): Turns {
  if (!packed.has(timeline)) packed.set(timeline, turnsOf(timeline.segments));
  return packed.get(timeline)!;
}

export function timelinesOf(contents: Contents, { first, second, isFirstPass }: Sides): [Timeline, Timeline] | null {
  if (!first || !second) return null;
  if (!isFirstPass) return [timelineOf(contents, first.id), timelineOf(contents, second.id)];
  return firstPass?.trackId === second.id ? [timelineOf(contents, first.id), firstPass.timeline] : null;
}

/** The track that the plot takes for a role: the first side if it has that role. */
export function plotted(contents: Contents, { first }: Sides, role: Role): Track | undefined {
  return first?.role === role ? first : mainTrack(contents.tracks, role);
}

async function question(): Promise<Question> {
  const { second, isFirstPass } = sidesOf();
  if (second && isFirstPass && firstPass?.trackId !== second.id) {
    firstPass = { trackId: second.id, timeline: Timeline.of(parsed(await request('firstPass', second.id))) };
  }
  const [{ contents }, sides] = [useWorkspace.getState(), sidesOf()];
  const pair = timelinesOf(contents, sides);
  const byPerson = (role: Role): Turns => {
    const track = plotted(contents, sides, role);
    if (!track) return turnsIn(Timeline.EMPTY);
    const turns = turnsIn(timelineOf(contents, track.id));
    return { ...turns, labels: turns.labels.map((label) => nameFor(contents, track.id, label)) };
  };
  return {
    sides: pair && [
      turnsIn(pair[0]),
      turnsIn(pair[1]),
      turnsIn(sides.final ? timelineOf(contents, sides.final.id) : pair[0]),
    ],
    rules: useScores.getState().choices,
    voices: byPerson('voices'),
    faces: byPerson('faces'),
  };
}

/** Keeps the findings up to date with the open recording, until the function that it gives is called. */
export function followEdits(): () => void {
  const worker = new Worker('scores-worker.js', { type: 'module' });
  const subject = (): string => {
    const { first, second, isFirstPass } = sidesOf();
    return [useWorkspace.getState().recording?.id, first?.id, second?.id, isFirstPass].join();
  };
  let [timer, shown, isOwed] = [0, subject(), false];
  /** What the worker is busy with. It has one question at a time, so that none queue up. */
  let asked: string | null = null;

  const ask = async (): Promise<void> => {
    isOwed = asked !== null;
    if (isOwed) return;
    asked = shown;
    try {
      worker.postMessage(await question());
    } catch (error) {
      asked = null;
      throw error;
    }
  };
  const askAfter = (delay: number): void => {
    clearTimeout(timer);
    timer = window.setTimeout(ask, delay);
    if (subject() === shown) return;
    shown = subject();
    useScores.setState(NO_FINDINGS);
  };
  worker.addEventListener('message', ({ data }: MessageEvent<Findings>) => {
    if (asked === shown) useScores.setState(data);
    asked = null;
    if (isOwed) void ask();
  });

  const stops = [
    useWorkspace.subscribe((now, before) => now.contents !== before.contents && askAfter(PAUSE_MS)),
    useScores.subscribe((now, before) => now.choices !== before.choices && askAfter(0)),
  ];
  askAfter(0);
  return () => {
    for (const stop of stops) stop();
    clearTimeout(timer);
    worker.terminate();
    useScores.setState(NO_FINDINGS);
  };
}
