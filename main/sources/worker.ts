import type { Progress } from '#app/analysers/inputs.ts';
import { Cutter } from '#app/analysers/sources/cut/cutter.ts';
import { findSources } from '#app/analysers/sources/find-sources.ts';
import type { GroupPlan } from '#app/analysers/sources/markings.ts';
import type { Span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import { serve } from '../jobs/serve.ts';
import { KeptOpen } from '../media/kept-open.ts';
import { checkUnchanged } from '../media/unchanged.ts';
import { openScene, type Heard } from './scene.ts';
import { writeExtract, type ExtractRequest } from './write-extract.ts';

/** Progress is told in steps of this size. */
const PROGRESS_STEP = 0.01;

let labour: AbortController | undefined;

/** Long work, which gives null if it is cancelled. It stops by itself, and so leaves no unfinished file. */
async function cancellable<Result>(
  { media }: Heard,
  tell: Progress,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result | null> {
  labour?.abort();
  const { signal } = (labour = new AbortController());
  let told = 0;
  try {
    await checkUnchanged(media);
    return await work((share) => {
      if (signal.aborted) throw new Failure('Cancelled.');
      if (share >= told + PROGRESS_STEP) tell((told = share));
    });
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}

/** Playing asks for one group after another, which one cutter reads without seeking. */
class KeptCutter implements Disposable {
  #held?: { readonly sound: string; readonly cutter: Cutter };

  async for(heard: Heard): Promise<Cutter> {
    const sound = `${heard.stream} ${heard.channel}`;
    if (this.#held?.sound === sound) return this.#held.cutter;
    this[Symbol.dispose]();
    await checkUnchanged(heard.media);
    return (this.#held = { sound, cutter: new Cutter(openScene(heard)) }).cutter;
  }

  [Symbol.dispose](): void {
    void this.#held?.cutter[Symbol.asyncDispose]();
  }
}
const cutters = new KeptOpen(() => new KeptCutter());

const handlers = {
  find: (request: Heard & { span: Span }, tell: Progress) =>
    cancellable(request, tell, (progress) => findSources(openScene(request), request.span, progress)),
  export: (request: ExtractRequest, tell: Progress) =>
    cancellable(request, tell, (progress) => writeExtract(request, progress)),
  cancel: () => labour?.abort(),
  cut: (request: Heard & { plan: GroupPlan }) =>
    cutters.use(request.media, async (kept) => (await kept.for(request)).cut(request.plan)),
};

export type SourcesWorker = typeof handlers;

serve(handlers);
