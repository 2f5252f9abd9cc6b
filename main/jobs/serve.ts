import { Failure, messageOf } from '#app/failure.ts';
import type { Call, Handlers, Reply } from './protocol.ts';

/** Electron's end of the channel in a utility process. */
interface ParentPort {
  on(event: 'message', listener: (event: { data: Call }) => void): void;
  postMessage(reply: Reply): void;
}

/** Makes this process a worker that answers a WorkerChannel, whether Electron or Node forked it. */
export function serve(handlers: Handlers): void {
  const { parentPort } = process as unknown as { parentPort?: ParentPort };
  const send = (reply: Reply): void => {
    if (parentPort) parentPort.postMessage(reply);
    else process.send!(reply, (error: Error | null) => error && process.exit());
  };

  async function answer({ id, name, request }: Call): Promise<void> {
    try {
      const value = await handlers[name](request as never, (news) => send({ id, kind: 'news', value: news }));
      send({ id, kind: 'answer', value });
    } catch (error) {
      const kind = error instanceof Failure ? 'failure' : 'bug';
      send({ id, kind, message: messageOf(error), stack: (error as Error | undefined)?.stack });
    }
  }

  if (parentPort) {
    // Chromium ends a utility process along with its parent.
    parentPort.on('message', ({ data }) => void answer(data));
  } else {
    process.on('message', (call) => void answer(call as Call));
    process.on('disconnect', () => process.exit());
  }
}
