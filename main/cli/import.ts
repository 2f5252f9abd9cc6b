import type { Media } from '#app/annotation/recording.ts';
import { Failure } from '#app/failure.ts';
import { importFile, type ImportOptions } from '../exchange/import-file.ts';
import { openProject, type Project } from '../store/project.ts';

async function probe(path: string): Promise<Media> {
  return (await import('../media/probe.ts')).probeMedia(path);
}

export async function importFiles(
  files: readonly string[],
  options: ImportOptions & { readonly project: string },
): Promise<void> {
  let project: Project | undefined;
  const open = (): Project => (project ??= openProject(options.project, { create: true }));
  try {
    for (const file of files) {
      try {
        const { summary, notes } = await importFile(file, open, { ...options, probe });
        for (const note of notes) console.error(note);
        console.log(summary);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        console.error(error.message);
        process.exitCode = 1;
      }
    }
  } finally {
    project?.close();
  }
}
