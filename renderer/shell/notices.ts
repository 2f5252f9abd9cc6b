import { create } from 'zustand';
import { Failure, messageOf } from '#app/failure.ts';

export interface Notice {
  readonly text: string;
  /** A hint says why nothing happened, and news that something did. Both pass. A problem stays until it is dismissed. */
  readonly kind: 'hint' | 'news' | 'problem';
}

const PASSING_MS = 5000;
const MOST_SHOWN = 4;

export const useNotices = create<readonly Notice[]>(() => []);

export function notify(text: string, kind: Notice['kind'] = 'hint'): void {
  const notice = { text, kind };
  const staying = useNotices.getState().filter((each) => each.kind === 'problem' && each.text !== text);
  useNotices.setState([...staying, notice].slice(-MOST_SHOWN), true);
  if (kind !== 'problem') setTimeout(() => dismiss(notice), PASSING_MS);
}

export function dismiss(notice: Notice): void {
  useNotices.setState((notices) => notices.filter((each) => each !== notice), true);
}

/** Whatever fails with nobody to catch it is shown, so that nothing fails in silence. */
export function reportStrayFailures(): void {
  window.addEventListener('unhandledrejection', (event) => {
    notify(messageOf(event.reason), 'problem');
    // A Failure is no bug, and need not be logged as one.
    if (event.reason instanceof Failure) event.preventDefault();
  });
  window.addEventListener('error', ({ error }) => error && notify(messageOf(error), 'problem'));
}
