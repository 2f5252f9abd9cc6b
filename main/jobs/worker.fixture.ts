import { joinIndexes } from '#app/analysers/links/join-indexes.ts';
import { Failure } from '#app/failure.ts';
import { serve } from './serve.ts';

const never = () => new Promise(() => setInterval(() => {}, 1000));

serve({
  echo: (request, tell) => (tell('news'), request),
  refuse: () => Promise.reject(new Failure('Refused.')),
  pid: () => process.pid,
  hang: never,
  join: joinIndexes,

  /** The faces analyser does what the file's name says. */
  async analyse({ analyser, media, threads }, tell) {
    tell({ kind: 'progress', share: 0.5 });
    if (analyser === 'faces' && media.path.includes('crash')) process.kill(process.pid, 'SIGKILL');
    if (analyser === 'faces' && media.path.includes('hang')) await never();
    const origin = { by: 'analyser', analyser, engine: 'test', models: [], settings: { threads } };
    const segments = [{ begin: 0, end: 20e6, label: `${analyser}-1`, confidence: null }];
    const names = analyser === 'faces' ? ['shots', 'faces'] : ['voices'];
    return names.map((name) => ({ name, role: name, origin, segments }));
  },
});
