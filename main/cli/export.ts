import type { Selection } from '#app/api.ts';
import { exportFile } from '../exchange/export-file.ts';
import { openProject } from '../store/project.ts';

export async function exportProject(path: string, options: Selection & { readonly output: string }): Promise<void> {
  const project = openProject(path);
  try {
    for (const note of await exportFile(project, options, options.output)) console.error(note);
  } finally {
    project.close();
  }
}
