import { ipcMain, type WebContents } from 'electron';
import { ORIGIN, type Events, type Requests } from '#app/api.ts';
import { Failure, messageOf } from '#app/failure.ts';
import { WorkerEnded } from '../jobs/worker-channel.ts';

export type Answers = {
  readonly [Name in keyof Requests]: (
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

export type Tell = <Name extends keyof Events>(name: Name, event: Events[Name]) => void;

export function teller(page: WebContents): Tell {
  return (name, event) => void (page.isDestroyed() || page.send(`event ${name}`, event));
}

/** The same answers, each given only once `wait` is over. They keep their order. */
export function deferred<Some extends Partial<Answers>>(answers: Some, wait: () => Promise<unknown> | null): Some {
  const entries = Object.entries(answers).map(([name, answer]) => [
    name,
    (...args: unknown[]) => Promise.resolve(wait()).then(() => (answer as (...args: unknown[]) => unknown)(...args)),
  ]);
  return Object.fromEntries(entries);
}

/** The one way in from the window. Requests are taken in the order in which they were sent. */
export function answerRequests(page: WebContents, answers: Answers): void {
  ipcMain.handle('request', async ({ sender, senderFrame }, name: keyof Requests, args: unknown[]) => {
    const isOwnPage = sender === page && senderFrame?.url.startsWith(`${ORIGIN}/`);
    if (!isOwnPage || !Object.hasOwn(answers, name)) return { failure: 'That request is not allowed.' };
    try {
      return { value: await (answers[name] as (...args: unknown[]) => unknown)(...args) };
    } catch (error) {
      if (!(error instanceof Failure)) console.error(error);
      return {
        failure: error instanceof WorkerEnded ? `The recording could not be read: ${error.message}.` : messageOf(error),
      };
    }
  });
}
