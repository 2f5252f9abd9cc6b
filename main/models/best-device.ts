import type { Network, Tensor } from '#app/analysers/inputs.ts';

/** Milliseconds of work on the CPU before the GPU is tried. A shorter job would not repay the GPU's start. */
const PATIENCE = 2000;
/** Runs on which the two are compared. The first is not timed, since the GPU compiles its kernels then. */
const PROBES = 5;
/** The GPU may take at most this share of the CPU's time. */
const WORTHWHILE = 0.8;
/** How far an output may lie from the CPU's, as a share of its length. Half precision passes, and a wrong kernel does not. */
const TOLERANCE = 0.005;

type Tensors = Readonly<Record<string, Tensor>>;

/** A network that can give back its memory. */
export interface Session extends Network {
  release(): Promise<void>;
}

/**
 * Probes the GPU with the job's own inputs, which have the real shapes and ranges. The CPU's answers are the ones used
 * until the GPU has passed, and again for good if it ever fails.
 */
export function onBestDevice(
  cpu: Network,
  startGpu: () => Promise<Session>,
  now: () => number = () => performance.now(),
): Network {
  let gpu: Session | undefined;
  let worked = 0;
  const trial = { runs: 0, cpuTime: 0, gpuTime: 0 };
  let run = wait;

  async function timed(network: Network, inputs: Tensors): Promise<[Tensors, number]> {
    const began = now();
    return [await network.run(inputs), now() - began];
  }

  async function wait(inputs: Tensors): Promise<Tensors> {
    const [outputs, time] = await timed(cpu, inputs);
    worked += time;
    if (worked >= PATIENCE) run = probe;
    return outputs;
  }

  async function probe(inputs: Tensors): Promise<Tensors> {
    const [outputs, cpuTime] = await timed(cpu, inputs);
    try {
      const [others, gpuTime] = await timed((gpu ??= await startGpu()), inputs);
      if (trial.runs++ > 0) {
        trial.cpuTime += cpuTime;
        trial.gpuTime += gpuTime;
      }
      if (!Object.keys(outputs).every((name) => agree(outputs[name], others[name]))) await giveUp();
      else if (trial.runs === PROBES && trial.gpuTime > WORTHWHILE * trial.cpuTime) await giveUp();
      else if (trial.runs === PROBES) run = trust;
    } catch {
      await giveUp();
    }
    return outputs;
  }

  async function trust(inputs: Tensors): Promise<Tensors> {
    try {
      return await gpu!.run(inputs);
    } catch {
      await giveUp();
      return run(inputs);
    }
  }

  async function giveUp(): Promise<void> {
    run = (inputs) => cpu.run(inputs);
    await gpu?.release().catch(() => undefined);
  }

  return { inputNames: cpu.inputNames, outputNames: cpu.outputNames, run: (inputs) => run(inputs) };
}

function agree(expected: Tensor, found: Tensor): boolean {
  let [error, energy] = [0, 0];
  for (let at = 0; at < expected.data.length; at++) {
    error += (found.data[at] - expected.data[at]) ** 2;
    energy += expected.data[at] ** 2;
  }
  return expected.dims.join() === found.dims.join() && error <= TOLERANCE ** 2 * energy;
}
