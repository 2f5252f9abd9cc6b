import { useEffect, useState } from 'react';
import { useWorkspace, type Workspace } from '../editing/workspace.ts';
import { AFTER_EDIT_MS } from '../timeline/use-canvas.ts';

/** The workspace, but just behind an edit made on the timeline, so that the edit is painted and stored first. */
export function useTrailingWorkspace(): Workspace {
  const [workspace, setWorkspace] = useState(useWorkspace.getState);
  useEffect(() => {
    let timer = 0;
    const catchUp = (): void => {
      clearTimeout(timer);
      timer = 0;
      setWorkspace(useWorkspace.getState());
    };
    const stop = useWorkspace.subscribe((now, before) => {
      const mayTrail = now.loaded && before.loaded && document.activeElement?.id === 'timeline';
      if (!mayTrail) catchUp();
      else if (timer || now.contents !== before.contents) timer ||= window.setTimeout(catchUp, AFTER_EDIT_MS);
      else if (now.selection !== before.selection || now.trackId !== before.trackId) catchUp();
    });
    catchUp();
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return workspace;
}
