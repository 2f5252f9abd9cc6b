import { FilePlus, FolderOpen, FolderPlus, Plus, Sparkles } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import icon from '../../resources/icon.svg';
import { PROJECT_ACTIONS as actions } from '../actions/project-actions.ts';
import { request } from '../bridge.ts';
import { ActionButton } from '../controls/buttons.tsx';
import { showAdded } from '../library/opening.ts';

export function Welcome({ hasProject }: { hasProject: boolean }): ReactNode {
  return (
    <main className="welcome" data-panel>
      <img src={icon} alt="" width={64} height={64} />
      {hasProject ? <h2>This project has no recordings yet</h2> : <h1>Castline</h1>}
      <p className="muted">
        Drop sound, video or annotation files here to label who speaks and who is seen. They never leave this computer.
      </p>
      <div className="welcome-buttons">
        <ActionButton action={actions.addMedia} icon={FilePlus} text="Add recordings…" look="primary" />
        <ActionButton action={actions.addFolder} icon={FolderPlus} text="Add a folder…" look="plain" />
        {!hasProject && <ActionButton action={actions.sample} icon={Sparkles} text="Try the sample" look="plain" />}
      </div>
      {!hasProject && <Projects />}
    </main>
  );
}

function Projects(): ReactNode {
  const [recent, setRecent] = useState<readonly string[]>([]);
  useEffect(() => void request('recentProjects').then(setRecent), []);
  return (
    <section className="projects" aria-label="Projects">
      <div className="panel-bar">
        <h2 className="spring">Projects</h2>
        <ActionButton action={actions.newProject} icon={Plus} text="New…" />
        <ActionButton action={actions.openProject} icon={FolderOpen} text="Open…" />
      </div>
      {recent.length === 0 && (
        <p className="muted">
          A project is one file that holds all your annotations. Adding a recording starts one in Documents/Castline.
        </p>
      )}
      {recent.slice(0, 6).map((path) => (
        <button key={path} className="recent" onClick={() => void request('openPaths', [path]).then(showAdded)}>
          <b>{/([^\\/]*?)(\.castline)?$/i.exec(path)![1]}</b>
          <span className="muted clipped">{path}</span>
        </button>
      ))}
    </section>
  );
}
