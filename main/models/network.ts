import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Network, Tensor } from '#app/analysers/inputs.ts';
import { onBestDevice, type Session } from './best-device.ts';

const LOG_ERRORS_ONLY = 3;

/** Loaded on demand, so that whatever needs no model starts sooner and works where the runtime has no binary. */
export async function loadRuntime(): Promise<typeof import('onnxruntime-node')> {
  // Unless it finds this as it loads, the runtime reports on its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { default: runtime } = await import('onnxruntime-node');
  runtime.env.logLevel = 'error';
  return runtime;
}

/** Starts on the CPU, and moves to the GPU if that proves to be as right and faster. `CASTLINE_GPU=off` keeps it on the CPU. */
export async function startNetwork(graph: Uint8Array, threads: number): Promise<Network> {
  const cpu = await startSession(graph, threads, 'cpu');
  const provider = process.env.CASTLINE_GPU === 'off' ? undefined : gpuProvider();
  return provider ? onBestDevice(cpu, () => startSession(graph, threads, provider)) : cpu;
}

/** The runtime offers CUDA whether or not its library was installed, and complains aloud when asked for it in vain. */
function gpuProvider(): string | undefined {
  if (process.platform === 'win32') return 'dml';
  if (process.platform === 'darwin') return 'coreml';
  const manifest = createRequire(import.meta.url).resolve('onnxruntime-node/package.json');
  const library = join(manifest, '../bin/napi-v6', process.platform, process.arch, 'libonnxruntime_providers_cuda.so');
  return existsSync(library) ? 'cuda' : undefined;
}

async function startSession(graph: Uint8Array, threads: number, provider: string): Promise<Session> {
  const runtime = await loadRuntime();
  const session = await runtime.InferenceSession.create(graph, {
    executionProviders: [provider],
    // DirectML does not support it.
    enableMemPattern: provider !== 'dml',
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    logSeverityLevel: LOG_ERRORS_ONLY,
    // Threads that spin between runs take the cores from decoding and from the other analysers.
    extra: { session: { intra_op: { allow_spinning: '0' }, inter_op: { allow_spinning: '0' } } },
  });
  return {
    inputNames: session.inputNames,
    outputNames: session.outputNames,
    release: () => session.release(),
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new runtime.Tensor(data, dims)]);
      return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
    },
  };
}
