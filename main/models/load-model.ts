import type { Model } from '#app/analysers/inputs.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { download } from './download.ts';
import { MANIFEST, type ModelEntry, type Role } from './manifest.ts';
import { findInFolder, findInPackage, keepInFolder, modelsFolder } from './model-files.ts';
import { startNetwork } from './network.ts';

export type DownloadProgress = (title: string, share: number) => void;

export interface ModelOptions {
  /** For each network that the model starts. One by default. */
  readonly threads?: number;
  readonly progress?: DownloadProgress;
}

export interface ModelStatus extends ModelEntry {
  /** `ready`: in the models folder. `built-in`: installed with Castline. `missing`: downloaded at first use. */
  readonly state: 'ready' | 'built-in' | 'missing';
  readonly path?: string;
}

/** The best model for a role: one in the models folder, else one that downloads, else one that is built in. */
export async function loadModel(role: Role, { threads = 1, progress }: ModelOptions = {}): Promise<Model> {
  const entries = MANIFEST.filter((entry) => entry.role === role);
  let failure = new Failure(`There is no ${role} model in ${modelsFolder()}.`);

  async function fromHub(entry: ModelEntry): Promise<{ bytes: Uint8Array } | undefined> {
    if (!entry.url) return undefined;
    try {
      const bytes = await download(entry, entry.url, (share) => progress?.(entry.title, share));
      // A folder that cannot be written costs another download next time, but need not stop this analysis.
      await keepInFolder(entry, bytes).catch(() => undefined);
      return { bytes };
    } catch (error) {
      failure = error as Failure;
      return undefined;
    }
  }

  for (const source of [findInFolder, fromHub, findInPackage]) {
    for (const entry of entries) {
      const file = await source(entry);
      if (!file) continue;
      const { id, family, settings } = entry;
      return { id, family, settings, bytes: file.bytes, start: (graph) => startNetwork(graph, threads) };
    }
  }
  throw failure;
}

/** Every model that is here or can be downloaded. */
export async function listModels(): Promise<ModelStatus[]> {
  const statuses = await Promise.all(MANIFEST.map(statusOf));
  return statuses.filter(({ state, url }) => state !== 'missing' || url);
}

/** Fills the models folder. One that cannot be had does not stop the rest: the Failure at the end has a line for each. */
export async function downloadModels(progress: DownloadProgress): Promise<void> {
  const problems: string[] = [];
  for (const model of await listModels()) {
    if (model.state !== 'missing' || !model.url) continue;
    try {
      await keepInFolder(model, await download(model, model.url, (share) => progress(model.title, share)));
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  if (problems.length > 0) throw new Failure(problems.join('\n'));
}

async function statusOf(entry: ModelEntry): Promise<ModelStatus> {
  const kept = await findInFolder(entry);
  if (kept) return { ...entry, state: 'ready', path: kept.path };
  const builtIn = await findInPackage(entry);
  return builtIn ? { ...entry, state: 'built-in', path: builtIn.path } : { ...entry, state: 'missing' };
}
