import { Command, Download, Keyboard, Redo2, ScanFace, SlidersHorizontal, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PROJECT_ACTIONS as actions } from '../actions/project-actions.ts';
import { VIEW_ACTIONS } from '../actions/view-actions.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';

export function Toolbar(): ReactNode {
  const [name, path] = [useLibrary(({ project }) => project?.name), useLibrary(({ project }) => project?.path)];
  const picked = useLibrary((library) => library.picked.length);
  const recording = useWorkspace((workspace) => workspace.recording?.id);
  return (
    <header className="toolbar" data-panel>
      <h1 className="clipped spring" title={path}>
        <span className={recording && 'muted'}>
          {name}
          {recording && ' / '}
        </span>
        {recording}
      </h1>
      <ActionButton action={actions.undo} icon={Undo2} />
      <ActionButton action={actions.redo} icon={Redo2} />
      <ActionButton action={VIEW_ACTIONS.palette} icon={Command} />
      <ActionButton action={VIEW_ACTIONS.keySheet} icon={Keyboard} />
      <hr />
      <ActionButton action={actions.export} icon={Download} text="Export" look="plain" />
      <ActionButton
        action={actions.analyse}
        icon={ScanFace}
        text={picked > 1 ? `Analyse ${picked}` : 'Analyse'}
        look="primary"
      />
      <ActionButton action={actions.analyseWith} icon={SlidersHorizontal} />
    </header>
  );
}
