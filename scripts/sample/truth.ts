import type { Performance, Timed } from './performance.ts';
import { ROLES } from './show.ts';

type Labelled = Timed & { readonly label: string };

/** The rows of each file of truth, by its name. They are written apart from the formats that they are used to test. */
export function truthOf({ lines, shots, duration }: Performance): Record<string, string[]> {
  const turns = joined(
    lines.map(({ begin, end, speaker }) => ({ begin, end, label: speaker })),
    (last, next) => last.label === next.label,
  );
  const faces = ROLES.flatMap((label) =>
    joined(
      shots.filter(({ seen }) => seen.includes(label)).map(({ begin, end }) => ({ begin, end, label })),
      (last, next) => last.end === next.begin,
    ),
  );
  return {
    'quiz.voices.rttm': turns.map(
      ({ begin, end, label }) =>
        `SPEAKER quiz 1 ${begin.toFixed(3)} ${(end - begin).toFixed(3)} <NA> <NA> ${label} <NA> <NA>`,
    ),
    'quiz.faces.csv': table(faces.toSorted((first, second) => first.begin - second.begin)),
    'quiz.shots.csv': table(shots.map((shot, index) => ({ ...shot, label: `shot-${index + 1}` }))),
    'quiz.uem': [`quiz 1 0.000 ${duration.toFixed(3)}`],
    'quiz.vtt': [
      'WEBVTT',
      ...lines.map(({ begin, end, speaker, text }) => `\n${clock(begin)} --> ${clock(end)}\n<v ${speaker}>${text}`),
    ],
  };
}

function joined(spans: readonly Labelled[], continues: (last: Labelled, next: Labelled) => boolean): Labelled[] {
  const runs: Labelled[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (last && continues(last, span)) runs[runs.length - 1] = { ...last, end: span.end };
    else runs.push(span);
  }
  return runs;
}

function table(spans: readonly Labelled[]): string[] {
  return ['begin,end,label', ...spans.map(({ begin, end, label }) => `${begin.toFixed(2)},${end.toFixed(2)},${label}`)];
}

function clock(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().slice('1970-01-01T'.length, -1);
}
