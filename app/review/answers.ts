import { labelOf, timelineOf, trackOf, type Contents } from '../annotation/contents.ts';
import { Draft } from '../annotation/draft.ts';
import { changed, type Change } from '../annotation/edit.ts';
import { createSegment, markChecked, relabel } from '../annotation/segment-edits.ts';
import type { Segment } from '../annotation/segment.ts';
import { support } from '../annotation/time.ts';
import { characterOf, labelNameOf } from './cast.ts';
import { dissolve, isPinned } from './moves.ts';
import { confirmLink, freshLabel, rejectLink, ruleOut, unite } from './people-edits.ts';
import type { Answer, Question } from './reviewing.ts';

type Asking<Kind> = Extract<Question, { kind: Kind }>;

/** The changes that an answer makes. What it settles is marked as checked. */
export function changesFor(contents: Contents, question: Question, answer: Answer): Change[] {
  switch (question.kind) {
    case 'same':
      return answerSame(new Draft(contents), question, answer === 'yes');
    case 'who':
      return answerWho(new Draft(contents), question, answer);
    case 'link':
      return (answer === 'yes' ? confirmLink : rejectLink)(contents, question.voice, question.face);
    case 'speech': {
      const [track, { begin, end }] = [trackOf(contents, question.track.id)!, question.sample];
      if (answer !== 'no')
        return createSegment(contents, track, { begin, end, label: answer === 'yes' ? '' : answer.label });
      return [changed('tracks', track, { silences: support([...(track.silences ?? []), { begin, end }]) })];
    }
  }
}

function current({ contents }: Draft, segments: readonly Segment[]): Segment[] {
  return segments.flatMap((segment) => timelineOf(contents, segment.trackId).find(segment) ?? []);
}

function answerSame(draft: Draft, question: Asking<'same'>, isSame: boolean): Change[] {
  const [label, other] = [draft.label(question.label), draft.label(question.other)];
  if (!isSame) return draft.make(ruleOut(label, labelNameOf(draft.contents, other))).changes;
  draft.make(markChecked(current(draft, [question.sample, question.example]), true));
  const [source, target] = [label, other].map((each) => characterOf(draft.contents, each)!);
  // What a person has tied to the label comes with it. The machine's guesses need not.
  const isWhole = isPinned(draft.contents, label) && source !== target;
  return draft.make(
    isWhole ? unite(draft.contents, source, target) : dissolve(draft.contents, new Map([[label, other]])),
  ).changes;
}

function answerWho(draft: Draft, { sample, candidates }: Asking<'who'>, answer: Answer): Change[] {
  const track = trackOf(draft.contents, sample.trackId)!;
  const chosen = answer === 'yes' ? candidates.at(0)?.label.text : answer === 'no' ? undefined : answer.label;
  const text = chosen ?? freshLabel(draft.contents, track.role);
  draft.make(relabel(draft.contents, current(draft, [sample]), text));

  // The example that it was matched with now stands for its label. Someone new is not those who were likeliest.
  const match = candidates.find(({ label }) => label.text === text);
  const refused = match ? [] : candidates.filter(({ label }, index) => index === 0 || label.text === sample.label);
  draft.make(markChecked(current(draft, match?.example ? [match.example] : []), true));
  for (const { label } of refused) {
    draft.make(ruleOut(labelOf(draft.contents, track.id, text)!, labelNameOf(draft.contents, label)));
  }

  const former = labelOf(draft.contents, track.id, sample.label);
  const isEmpty = !timelineOf(draft.contents, track.id).segments.some(({ label }) => label === sample.label);
  if (former && isEmpty && match && !track.closed && !isPinned(draft.contents, former)) {
    draft.make(dissolve(draft.contents, new Map([[former, draft.label(match.label)]])));
  }
  return draft.changes;
}
