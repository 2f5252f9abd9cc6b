import { toSeconds } from '#app/annotation/time.ts';
import { run } from '#main/jobs/runners/voices.ts';
import { probeMedia } from '#main/media/probe.ts';
import { serveOrder } from './contender.ts';

const silent = (): void => undefined;

// The peers are timed from when their models are ready. Castline's time takes in reading, checking and starting them.
await serveOrder(({ wav, setting }, threads) => async () => {
  const options = { voiceEngine: setting.engine as 'neural' | 'classic' };
  const task = { analyser: 'voices', media: await probeMedia(wav), options, threads } as const;
  const [{ segments }] = await run(task, { progress: silent, downloading: silent, warn: console.error });
  return segments.map(({ begin, end, label }) => [toSeconds(begin), toSeconds(end), label]);
});
