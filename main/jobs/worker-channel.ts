import { Failure } from '#app/failure.ts';
import type { Call, Handlers, Reply } from './protocol.ts';

/** Electron's UtilityProcess, or Node's ChildProcess forked with advanced serialization. */
export type WorkerProcess = Pick<NodeJS.EventEmitter, 'on'> & { kill(): boolean } & (
    { postMessage(call: Call): void } | { send(call: Call): boolean }
  );

export type Spawn = (modulePath: string) => WorkerProcess;

/** The worker ended, or was stopped, before it answered. Its message is a clause, for a sentence that names the file. */
export class WorkerEnded extends Failure {}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onNews?(news: unknown): void;
}

/** Typed calls to a process that runs `serve(handlers)`. It starts at the first call, and again after it has ended. */
export class WorkerChannel<Served extends Handlers> {
  readonly #start: () => WorkerProcess;
  readonly #waiting = new Map<number, Waiting>();
  #process: WorkerProcess | null = null;
  #calls = 0;

  constructor(spawn: Spawn, modulePath: string) {
    this.#start = () => spawn(modulePath);
  }

  /** Calls may overlap. A Failure in the worker is a Failure here. */
  call<Name extends keyof Served & string>(
    name: Name,
    request: Parameters<Served[Name]>[0],
    onNews?: Parameters<Served[Name]>[1],
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    return new Promise((resolve, reject) => {
      const worker = (this.#process ??= this.#listenTo(this.#start()));
      const call = { id: ++this.#calls, name, request };
      if ('postMessage' in worker) worker.postMessage(call);
      else worker.send(call);
      this.#waiting.set(call.id, { resolve, reject, onNews });
    });
  }

  /** Ends the process at once. Calls that it has not answered reject. */
  stop(): void {
    this.#end('the worker process was stopped');
  }

  #listenTo(worker: WorkerProcess): WorkerProcess {
    const died = (how: string): void => {
      if (this.#process === worker) this.#end(`the worker process ended unexpectedly (${how})`);
    };
    worker.on('message', (reply: Reply) => this.#receive(reply));
    worker.on('exit', (code: number | null, signal?: string) => died(signal ?? `exit code ${code}`));
    worker.on('error', (error: unknown) => died(error instanceof Error ? error.message : String(error)));
    return worker;
  }

  #receive(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    if (reply.kind === 'news') return waiting?.onNews?.(reply.value);
    this.#waiting.delete(reply.id);
    if ('value' in reply) waiting?.resolve(reply.value);
    else if (reply.kind === 'failure') waiting?.reject(new Failure(reply.message));
    else waiting?.reject(Object.assign(new Error(reply.message), { stack: reply.stack }));
  }

  #end(cause: string): void {
    const worker = this.#process;
    this.#process = null;
    // A utility process cannot be killed until it has started.
    if (worker && !worker.kill()) worker.on('spawn', () => worker.kill());
    for (const { reject } of this.#waiting.values()) reject(new WorkerEnded(cause));
    this.#waiting.clear();
  }
}
