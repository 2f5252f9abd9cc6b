import { Brush, Download, Eraser, Flame, Minus, Plus, ScanEye, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SOURCE_ACTIONS as actions } from '../actions/source-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { sourcesTrack, useSources } from './sources-state.ts';

/** Under the picture: the tools of an active track of sound sources, or the progress of long work on them. */
export function SourceBar(): ReactNode {
  const isActive = useWorkspace((workspace) => sourcesTrack(workspace) !== undefined);
  const [labour, painting] = [useSources((state) => state.labour), useSources((state) => state.painting)];
  if (labour) {
    return (
      <div className="panel-bar source-bar">
        <span className="clipped">
          {labour.activity} {Math.floor(100 * labour.share)}%
        </span>
        <progress className="spring" value={labour.share} aria-label={labour.activity} />
        <ActionButton action={actions.cancelSources} icon={X} text="Cancel" />
      </div>
    );
  }
  if (!isActive) return null;
  return (
    <div className="panel-bar source-bar" role="group" aria-label="Sound sources">
      <ActionButton action={actions.showMask} icon={ScanEye} text={<span>Mask</span>} />
      <ActionButton action={actions.showCoherence} icon={Flame} text={<span>Coherence</span>} />
      <hr />
      <ActionButton action={actions.paintObject} icon={Brush} text={<span>Object</span>} />
      <ActionButton action={actions.paintBackground} icon={Eraser} text={<span>Background</span>} />
      {painting && <ActionButton action={actions.smallerBrush} icon={Minus} />}
      {painting && <ActionButton action={actions.largerBrush} icon={Plus} />}
      <span className="spring" />
      <ActionButton action={actions.exportCutOut} icon={Download} text={<span>Cut-out</span>} />
    </div>
  );
}
