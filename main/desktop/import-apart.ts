import { importFile, type Imported } from '../exchange/import-file.ts';
import { probeMedia } from '../media/probe.ts';
import { openProject, type Project } from '../store/project.ts';

export interface ImportRequest {
  readonly file: string;
  readonly projectPath: string;
  readonly create: boolean;
  readonly fallbackRecording: string | undefined;
}

/** Runs in a worker, on a connection of its own. Main serves the player, which must not wait for a long file. */
export async function importApart({ file, projectPath, create, fallbackRecording }: ImportRequest): Promise<Imported> {
  let project: Project | undefined;
  try {
    const open = (): Project => (project = openProject(projectPath, { create }));
    return await importFile(file, open, { fallbackRecording, probe: probeMedia });
  } finally {
    project?.close();
  }
}
