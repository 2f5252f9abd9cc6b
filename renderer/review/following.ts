import { trackOf, type Contents } from '#app/annotation/contents.ts';
import { characterOf, rulesOut } from '#app/review/cast.ts';
import { Reviewer } from '#app/review/reviewer.ts';
import type { Proposal } from '#app/review/reviewing.ts';
import { askTaught } from '#app/teaching/questions.ts';
import { request } from '../bridge.ts';
import { useSaving } from '../editing/saving.ts';
import { useWorkspace } from '../editing/workspace.ts';
import { usePlayer } from '../player/player-state.ts';
import { usePreferences } from '../shell/preferences.ts';
import { useTeaching } from '../teaching/teaching-state.ts';
import { NO_REVIEW, useReview, type Suggestion } from './review-state.ts';

/** An edit is painted before anything is learnt from it, and a run of nudges is learnt from once. */
const LAG_MS = 60;

let timer = 0;
/** What the reviewer was made from, so that it is made again only when that changes. */
let basis: readonly unknown[] = [];
/** Whether the user has edited this recording since opening it. Until then, nothing is offered unasked. */
let isCorrecting = false;
/** Moves that the user has turned down, as "segment label". */
const declined = new Set<string>();

const movesOf = ({ moves }: Proposal): string[] => moves.map(({ segment, to }) => `${segment.id} ${to}`);

export function declineProposal(): void {
  const { proposal } = useReview.getState();
  for (const move of proposal ? movesOf(proposal) : []) declined.add(move);
  useReview.setState({ proposal: null, isPreviewing: false });
}

/** Keeps the question, the proposal and the estimate true to the open recording. */
export function followCorrections(): void {
  const later = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(refresh, LAG_MS);
  };
  useWorkspace.subscribe((now, before) => {
    if (now.recording?.id !== before.recording?.id) {
      [basis, isCorrecting] = [[], false];
      declined.clear();
      useReview.setState(NO_REVIEW);
    } else if (now.contents !== before.contents) {
      // Both hold rows as they were, so neither may be acted on now.
      useReview.setState({ proposal: null, question: null });
      later();
    }
  });
  useSaving.subscribe(({ pending }) => void (isCorrecting ||= pending > 0));
  usePreferences.subscribe((now, before) => now.panel !== before.panel && later());
  usePlayer.subscribe((now, before) => now.peaks?.values !== before.peaks?.values && later());
}

/** Works out at once what follows, so that the next key meets the next question. */
export function refresh(): void {
  clearTimeout(timer);
  const { recording, contents, loaded } = useWorkspace.getState();
  const { panel } = usePreferences.getState();
  const isAsking = panel === 'Review';
  const isShown = isAsking || panel === 'People' || panel === 'Links';
  const analysed = contents.tracks.filter(({ origin }) => origin.by === 'analyser').map(({ id }) => id);
  if (!recording || !loaded || !(isShown || (isCorrecting && analysed.length > 0)))
    return useReview.setState({ question: null });

  const wanted = [recording.id, usePlayer.getState().peaks?.values, analysed.sort().join()];
  if (wanted.some((part, index) => part !== basis[index])) return void load(recording.id, (basis = wanted));
  const { reviewer, skipped, isPreviewing, unanswered } = useReview.getState();
  if (!reviewer) return;
  const offered = reviewer.propose(contents);
  const proposal = offered && movesOf(offered).some((move) => !declined.has(move)) ? offered : null;
  const taught = isAsking ? askTaught(contents, skipped, unanswered) : null;
  if (taught) useTeaching.setState({ track: trackOf(contents, taught.sample.trackId)!.name });
  useReview.setState({
    unanswered: taught?.sample.checked ? unanswered : taught?.sample,
    proposal,
    isPreviewing: isPreviewing && proposal !== null,
    question: isAsking
      ? (taught ?? suggestionsIn(contents).find(({ key }) => !skipped.has(key)) ?? reviewer.ask(contents, skipped))
      : null,
    outlook: isAsking ? reviewer.outlook(contents) : null,
  });
}

async function load(recordingId: string, asked: readonly unknown[]): Promise<void> {
  useReview.setState({ reviewer: null });
  const [evidence, recognitions] = await Promise.all([
    request('evidence', recordingId),
    request('recognitions', recordingId),
  ]);
  if (asked !== basis) return;
  useReview.setState({ reviewer: new Reviewer(evidence, usePlayer.getState().peaks), recognitions });
  refresh();
}

/** The recognitions that are still open: of someone unnamed, and not ruled out for any of their labels. */
export function suggestionsIn(contents: Contents): Suggestion[] {
  return useReview.getState().recognitions.flatMap((each) => {
    const character = characterOf(contents, { id: each.labelId });
    const isOpen =
      character &&
      !character.isNamed &&
      !character.notPerson &&
      !character.labels.some((label) => rulesOut(label, { role: 'people', text: each.name }));
    return isOpen ? { ...each, kind: 'known' as const, key: `known ${character.key} ${each.name}` } : [];
  });
}
