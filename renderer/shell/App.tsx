import { useState, type ReactNode } from 'react';
import { KeySheet } from '../actions/KeySheet.tsx';
import { Palette } from '../actions/Palette.tsx';
import { request } from '../bridge.ts';
import { DialogHost } from '../controls/Dialog.tsx';
import { useWorkspace } from '../editing/workspace.ts';
import { useLibrary } from '../library/library-state.ts';
import { Library } from '../library/Library.tsx';
import { showAdded } from '../library/opening.ts';
import { Player } from '../player/Player.tsx';
import { Timeline } from '../timeline/Timeline.tsx';
import { Problems } from './Problems.tsx';
import { useOverlay } from './overlay.ts';
import { usePreferences } from './preferences.ts';
import './shell.css';
import { SidePanel } from './SidePanel.tsx';
import { Splitter } from './Splitter.tsx';
import { StatusBar } from './StatusBar.tsx';
import { Toolbar } from './Toolbar.tsx';
import { Welcome } from './Welcome.tsx';

export function App(): ReactNode {
  const hasProject = useLibrary(({ project }) => project !== null);
  const hasRecording = useWorkspace(({ recording }) => recording !== null);
  const overlay = useOverlay();
  return (
    <DropZone>
      {hasProject && <Toolbar />}
      <Problems />
      {hasRecording ? <Workbench /> : <Welcome hasProject={hasProject} />}
      <StatusBar />
      <DialogHost />
      {overlay === 'palette' && <Palette />}
      {overlay === 'keys' && <KeySheet />}
    </DropZone>
  );
}

function Workbench(): ReactNode {
  const { library, side, timeline } = usePreferences(({ sizes }) => sizes);
  const isTall = usePreferences(({ panel }) => ['Review', 'People', 'Links', 'Summary'].includes(panel));
  return (
    <main
      className="workbench"
      data-tall={isTall}
      style={{
        gridTemplateColumns: `${100 * library}% 1px minmax(0, 1fr) 1px ${100 * side}%`,
        gridTemplateRows: `minmax(0, 1fr) 1px ${100 * timeline}%`,
      }}
    >
      <Library />
      <Splitter size="library" name="Width of the library" from="left" />
      <Player />
      <Splitter size="side" name="Width of the side panel" from="right" />
      <SidePanel />
      <Splitter size="timeline" name="Height of the timeline" from="bottom" />
      <Timeline />
    </main>
  );
}

function DropZone({ children }: { children: ReactNode }): ReactNode {
  const [isOver, setOver] = useState(false);
  return (
    <div
      className="app"
      data-dropping={isOver}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={({ relatedTarget }) => setOver(relatedTarget !== null && isOver)}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        setOver(false);
        void request(
          'openPaths',
          [...event.dataTransfer.files].map(window.castline.pathOf).filter(Boolean),
          useWorkspace.getState().recording?.id,
        ).then(showAdded);
      }}
    >
      {children}
    </div>
  );
}
