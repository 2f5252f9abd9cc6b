import { downloadModels, listModels } from '../models/load-model.ts';
import { modelsFolder } from '../models/model-files.ts';
import { inColumns } from './columns.ts';
import { ProgressBar } from './progress-bar.ts';

export async function list(): Promise<void> {
  const rows = (await listModels()).map(({ role, title, size, licence, state }) => [
    role,
    title,
    `${(size / 1e6).toFixed(1)} MB`,
    licence,
    state,
  ]);
  console.log(inColumns([['role', 'model', 'size', 'licence', 'state'], ...rows]));
  console.log(`\nModels folder: ${modelsFolder()}`);
}

export async function download(): Promise<void> {
  const bar = new ProgressBar();
  try {
    await downloadModels((title, share) => bar.show(share, null, `Downloading ${title}`));
  } finally {
    bar.clear();
  }
  await list();
}
