import { useState, type ReactNode } from 'react';
import { formatTime, parseTime } from '#app/annotation/timecode.ts';
import { applies } from '../actions/action.ts';
import { SUMMARY_ACTIONS } from '../actions/summary-actions.ts';
import { notify } from '../shell/notices.ts';
import { useWishes, wishedLength } from './summary-state.ts';

/** The summary's size as a share and as a length. Typing either sets the other. */
export function Size({ duration }: { duration: number }): ReactNode {
  const length = useWishes((wishes) => wishedLength(duration, wishes));
  function takePercent(text: string): boolean {
    const ratio = Number(text.replace('%', '').replace(',', '.')) / 100;
    const isValid = ratio > 0 && ratio <= 1;
    if (isValid) useWishes.setState({ size: { ratio } });
    else notify('Type a share above 0 and up to 100.');
    return isValid;
  }
  function takeLength(text: string): boolean {
    const typed = parseTime(text) ?? 0;
    const isValid = typed > 0 && typed <= duration;
    if (isValid) useWishes.setState({ size: { length: typed } });
    else notify(`Type a length up to ${formatTime(duration, 1)}, such as 90 or 1:30.`);
    return isValid;
  }
  return (
    <div className="row">
      Keep
      <Field name="Percent to keep" value={String(Number(((100 * length) / duration).toFixed(1)))} take={takePercent} />
      %, or
      <Field name="Length of the summary" value={formatTime(length, 1)} take={takeLength} />
    </div>
  );
}

/** What is typed is taken on leaving. Enter also makes the summary. */
function Field({ name, value, take }: { name: string; value: string; take: (text: string) => boolean }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const commit = (): boolean => {
    setTyped(null);
    return typed === null || take(typed);
  };
  const { makeSummary } = SUMMARY_ACTIONS;
  return (
    <input
      type="text"
      aria-label={name}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onFocus={({ target }) => target.select()}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit() && applies(makeSummary) && void makeSummary.run()}
    />
  );
}
