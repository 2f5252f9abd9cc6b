import { labelOf, type Contents } from '#app/annotation/contents.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf, toSeconds, type Span } from '#app/annotation/time.ts';
import type { Peaks } from '#app/api.ts';
import { Reviewer } from '#app/review/reviewer.ts';
import type { Answer, Move, Proposal, Question } from '#app/review/reviewing.ts';
import { edited, personOf, segmentsOf, type Opened } from './desk.ts';
import { confusionOf, ownerOf, personIn, SCORED, type Scored, type Truth } from './truth.ts';

/** Seconds for a look at a picture. Sound is played whole. */
const GLANCE = 1;
/** How many of a proposal's moves are looked at, evenly spread through it. One that is wrong declines it. */
const LOOKED_AT = 3;
const MOST_ACTIONS = 300;

/** How things stand after an action. The first step is the first pass. */
export interface Step {
  readonly action: 'none' | Question['kind'] | 'accept' | 'decline' | 'merge' | 'relabel';
  /** Seconds, of voices and faces together. */
  readonly confusion: number;
  /** Seconds played so far. */
  readonly played: number;
  /** The share that `outlook` takes to be wrong. */
  readonly estimate?: number | null;
  /** Of a proposal's moves: how many there were, and how many were to another person's label. */
  readonly moves?: { readonly all: number; readonly wrong: number };
}

type Labelling = Record<Scored, Segment[]>;

function labellingOf(contents: Contents): Labelling {
  return { voices: [...segmentsOf(contents, 'voices')], faces: [...segmentsOf(contents, 'faces')] };
}

function confusionIn(truth: Truth, labelling: Labelling): number {
  return toSeconds(SCORED.reduce((sum, role) => sum + confusionOf(truth, role, labelling[role]).confusion, 0));
}

function timeToJudge(sample: Span & Partial<Segment>): number {
  return sample.boxes ? GLANCE : toSeconds(lengthOf(sample));
}

/**
 * Follows the queue to its end, and deals with each proposal that has a move that they have not declined before. What is left
 * they mend by hand. With `foresight` they are an oracle, who tries that many questions for free and answers the most useful.
 */
export function followQueue(truth: Truth, { contents, evidence }: Opened, peaks: Peaks | null, foresight = 1): Step[] {
  const reviewer = new Reviewer(evidence, peaks);
  const [steps, declined, skipped]: [Step[], Set<string>, Set<string>] = [[], new Set(), new Set()];
  let played = 0;
  const judge = (segment: Segment): string | null => {
    played += timeToJudge(segment);
    return personOf(truth, contents, segment);
  };
  const note = (action: Step['action'], moves?: Step['moves']): void => {
    const confusion = confusionIn(truth, labellingOf(contents));
    steps.push({ action, confusion, played, moves, estimate: reviewer.outlook(contents).errorLeft });
  };
  const keyOf = ({ segment, to }: Move): string => `${segment.id} ${to}`;
  const exampleFor = ({ segment, to }: Move): Segment =>
    reviewer.examples(contents, labelOf(contents, segment.trackId, to)!, 1)[0];

  function consider({ moves, changes }: Proposal): void {
    const count = Math.min(LOOKED_AT, moves.length);
    const seen = Array.from({ length: count }, (_, n) => moves[Math.floor(((n + 0.5) * moves.length) / count)]);
    const isAccepted = seen.every((move) => judge(move.segment) === judge(exampleFor(move)));
    const wrong = moves.filter(
      (move) => personOf(truth, contents, move.segment) !== personOf(truth, contents, exampleFor(move)),
    );
    if (isAccepted) contents = edited(contents, changes);
    else for (const move of moves) declined.add(keyOf(move));
    note(isAccepted ? 'accept' : 'decline', { all: moves.length, wrong: wrong.length });
  }

  /** Null skips the question, as for a sample with nobody in it. */
  function answerTo(question: Question): Answer | null {
    if (question.kind === 'same') return judge(question.sample) === judge(question.example) ? 'yes' : 'no';
    if (question.kind === 'who') {
      const person = judge(question.sample);
      if (person === null) return null;
      const match = question.candidates.find(({ example }) => example && judge(example) === person);
      // Someone who is like no other keeps the label that they have to themselves.
      const own = question.candidates.find(({ label, example }) => !example && label.text === question.sample.label);
      return (match ?? own) ? { label: (match ?? own)!.label.text } : 'no';
    }
    played += timeToJudge(question.sample);
    const speaker = personIn(truth, 'voices', question.sample);
    return (question.kind === 'link' ? speaker === judge(question.example) : speaker !== null) ? 'yes' : 'no';
  }

  function confusionAfter(question: Question): number {
    const answer = answerTo(question);
    const answered = answer === null ? contents : edited(contents, reviewer.answer(contents, question, answer));
    const followed = edited(answered, reviewer.propose(answered)?.changes ?? []);
    return Math.min(...[answered, followed].map((each) => confusionIn(truth, labellingOf(each))));
  }

  function nextQuestion(): Question | undefined {
    const [passed, questions]: [Set<string>, Question[]] = [new Set(skipped), []];
    for (let question; questions.length < foresight && (question = reviewer.ask(contents, passed));) {
      passed.add(question.key);
      questions.push(question);
    }
    if (questions.length < 2) return questions.at(0);
    const left = questions.map(confusionAfter);
    return questions[left.indexOf(Math.min(...left))];
  }

  note('none');
  while (steps.length <= MOST_ACTIONS) {
    const proposal = reviewer.propose(contents);
    if (proposal?.moves.some((move) => !declined.has(keyOf(move)))) {
      consider(proposal);
      continue;
    }
    const question = nextQuestion();
    if (!question) break;
    const answer = answerTo(question);
    if (answer === null) skipped.add(question.key);
    else contents = edited(contents, reviewer.answer(contents, question, answer));
    note(question.kind);
  }
  const rest = mergeThenRelabel(truth, contents).slice(1);
  return [...steps, ...rest.map((step) => ({ ...step, played: played + step.played }))];
}

/**
 * Merges the clusters that are mostly one person, the largest first, and then relabels wrong segments in time order. They
 * never waste an action: they know which clusters to merge, and listening for what is wrong costs them only time.
 */
export function mergeThenRelabel(truth: Truth, contents: Contents): Step[] {
  const labelling = labellingOf(contents);
  const steps: Step[] = [];
  let played = 0;
  const note = (action: Step['action']): number =>
    steps.push({ action, played, confusion: confusionIn(truth, labelling) });
  const clusters = SCORED.flatMap((role) =>
    [...Map.groupBy(labelling[role], ({ label }) => label)].map(([label, own]) => ({
      role,
      label,
      sample: own[0],
      ...ownerOf(truth, role, own),
    })),
  ).sort((first, second) => second.time - first.time);
  const labelFor = (role: Scored, person: string): string =>
    clusters.find((each) => each.role === role && each.person === person)?.label ?? person;

  note('none');
  for (const { role, label, person, sample } of clusters) {
    played += timeToJudge(sample);
    const to = person && labelFor(role, person);
    if (!to || to === label) continue;
    labelling[role] = labelling[role].map((each) => (each.label === label ? { ...each, label: to } : each));
    note('merge');
  }
  const inTime = SCORED.flatMap((role) => labelling[role].map((segment, index) => ({ role, segment, index })));
  for (const { role, segment, index } of inTime.sort((first, second) => first.segment.begin - second.segment.begin)) {
    played += timeToJudge(segment);
    const person = personIn(truth, role, segment);
    if (!person || labelFor(role, person) === segment.label) continue;
    labelling[role][index] = { ...segment, label: labelFor(role, person) };
    note('relabel');
  }
  return steps;
}
