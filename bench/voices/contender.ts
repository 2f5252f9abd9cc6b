import { execFileSync } from 'node:child_process';
import { Failure, messageOf } from '#app/failure.ts';

export type Setting = Readonly<Record<string, string | number | boolean>>;

/** One WAV file to diarize, at one setting. An empty setting is the defaults. */
export interface Trial {
  readonly wav: string;
  readonly setting: Setting;
}

/** What a contender's process finds, as JSON, in its last argument. */
export interface Order {
  readonly threads: number;
  readonly trials: readonly Trial[];
}

/** Seconds on the clock, and of the processor on all threads. */
export interface Times {
  readonly wall: number;
  readonly cpu: number;
}

export interface Outcome extends Times {
  /** Begin and end in seconds, and who speaks. */
  readonly turns: readonly (readonly [number, number, string])[];
}

export type Contender = (order: Order) => Promise<Outcome[]>;

/** Each contender has a process to itself, which prints its outcomes as its last line. */
export function runProcess(name: string, [program, ...args]: readonly string[], order: Order): Outcome[] {
  console.error(`Running ${name} ${order.trials.length === 1 ? 'once' : `${order.trials.length} times`}.`);
  const threads = `${order.threads}`;
  const limits = { OMP_NUM_THREADS: threads, NUMBA_NUM_THREADS: threads, RAYON_NUM_THREADS: threads };
  try {
    const output = execFileSync(program, [...args, JSON.stringify(order)], {
      env: { ...process.env, ...limits, ORT_DISABLE_TELEMETRY: '1', HF_HUB_OFFLINE: '1' },
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
    return JSON.parse(output.trimEnd().split('\n').at(-1)!);
  } catch (error) {
    throw new Failure(`${name} could not run: ${messageOf(error).trimEnd().split('\n').at(-1)}`);
  }
}

/** The other end of `runProcess`. `prepare` is not timed, and the function that it gives is. */
export async function serveOrder(
  prepare: (trial: Trial, threads: number) => () => Outcome['turns'] | Promise<Outcome['turns']>,
): Promise<void> {
  const { threads, trials }: Order = JSON.parse(process.argv.at(-1)!);
  const outcomes: Outcome[] = [];
  for (const trial of trials) {
    const diarize = prepare(trial, threads);
    const [began, used] = [performance.now(), process.cpuUsage()];
    const turns = await diarize();
    const { user, system } = process.cpuUsage(used);
    outcomes.push({ turns, wall: (performance.now() - began) / 1000, cpu: (user + system) / 1e6 });
  }
  console.log(JSON.stringify(outcomes));
}
