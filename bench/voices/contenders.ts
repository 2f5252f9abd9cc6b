import { join } from 'node:path';
import { Failure } from '#app/failure.ts';
import { pythonWith } from '../python.ts';
import { runProcess, type Contender, type Setting } from './contender.ts';
import { sherpa } from './sherpa.ts';

export type Kind = 'programmes' | 'meetings';

export interface Entry {
  readonly name: string;
  readonly run: Contender;
  readonly best: Readonly<Record<Kind, Setting>>;
}

export interface Peer extends Entry {
  /** What `npm run bench -- voices tune` tries. `best` has the lowest DER of these, and of equals the first. */
  readonly grid: readonly Setting[];
}

const PYTHON_PEERS = join(import.meta.dirname, 'python_peers.py');
/** The newest PyTorch cannot load its speech detector. */
const SENKO_PACKAGES = ['senko==0.2.2', 'torch==2.8.0', 'torchaudio==2.8.0'];

/** Unlike the peers, Castline has one setting for both kinds of recording. */
export function castline(engine: 'neural' | 'classic'): Entry {
  const command = [process.execPath, join(import.meta.dirname, 'castline-process.ts')];
  const run: Contender = async (order) => runProcess(engine, command, order);
  return { name: engine, run, best: { programmes: { engine }, meetings: { engine } } };
}

export const SHERPA: Peer = {
  name: 'sherpa-onnx',
  run: sherpa,
  grid: [0.5, 0.4, 0.3].map((threshold) => ({ threshold })),
  best: { programmes: { threshold: 0.3 }, meetings: { threshold: 0.4 } },
};

/** Its raw segments score better than its merged ones, which bridge pauses of up to 4 s. */
export const SENKO: Peer = {
  name: 'senko',
  run: async (order) => runProcess('senko', [await pythonWith(...SENKO_PACKAGES), PYTHON_PEERS, 'senko'], order),
  grid: [{}, ...[0.875, 0.775, 0.675].map((cosine) => ({ segments: 'raw_segments', mer_cos: cosine }))],
  best: {
    programmes: { segments: 'raw_segments', mer_cos: 0.675 },
    meetings: { segments: 'raw_segments', mer_cos: 0.775 },
  },
};

/** It has never been run here, for want of its weights, so it has only its defaults. Its wheels need Python 3.12. */
export const POLYVOICE: Peer = {
  name: 'polyvoice',
  async run(order) {
    const models = process.env.POLYVOICE_MODELS;
    if (!models)
      throw new Failure('polyvoice has no weights: it downloads them into the folder that POLYVOICE_MODELS names.');
    return runProcess('polyvoice', [await pythonWith('polyvoice==1.0.0'), PYTHON_PEERS, 'polyvoice', models], order);
  },
  grid: [{ clusterer: 'vbx' }, { clusterer: 'ahc' }],
  best: { programmes: {}, meetings: {} },
};

/** What each gives, in turn. A peer that cannot run says why, and is left out. */
export async function fromPeers<Result>(ask: (peer: Peer) => Promise<Result>): Promise<Map<Peer, Result>> {
  const results = new Map<Peer, Result>();
  for (const peer of [SHERPA, SENKO, POLYVOICE]) {
    try {
      results.set(peer, await ask(peer));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.log(`No figures for ${peer.name}. ${error.message}`);
    }
  }
  return results;
}
