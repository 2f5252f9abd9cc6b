import { X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { SUMMARY_ACTIONS } from '../actions/summary-actions.ts';
import { listen } from '../bridge.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useSummary } from './summary-state.ts';

/** For the status bar. */
export function Rendering(): ReactNode {
  useEffect(() => listen('rendering', ({ share }) => useSummary.setState({ rendered: share })), []);
  const share = useSummary(({ rendered }) => rendered);
  if (share === null) return null;
  return (
    <span className="analysis">
      <span className="clipped">Rendering the summary {Math.floor(100 * share)}%</span>
      <progress value={share} aria-label="Rendering" />
      <ActionButton action={SUMMARY_ACTIONS.stopRendering} icon={X} />
    </span>
  );
}
