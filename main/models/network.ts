import type { Network, Tensor } from '#app/analysers/inputs.ts';

const LOG_ERRORS_ONLY = 3;

/** Loaded on demand, so that whatever needs no model starts sooner and works where the runtime has no binary. */
export async function loadRuntime(): Promise<typeof import('onnxruntime-node')> {
  // Unless it finds this as it loads, the runtime reports on its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { default: runtime } = await import('onnxruntime-node');
  runtime.env.logLevel = 'error';
  return runtime;
}

export async function startNetwork(graph: Uint8Array, threads: number): Promise<Network> {
  const runtime = await loadRuntime();
  const session = await runtime.InferenceSession.create(graph, {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    logSeverityLevel: LOG_ERRORS_ONLY,
    // Threads that spin between runs take the cores from decoding and from the other analysers.
    extra: { session: { intra_op: { allow_spinning: '0' }, inter_op: { allow_spinning: '0' } } },
  });
  return {
    inputNames: session.inputNames,
    outputNames: session.outputNames,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [name, new runtime.Tensor(data, dims)]);
      return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
    },
  };
}
