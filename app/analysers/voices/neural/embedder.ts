import { unit } from '../../../learning/vectors.ts';
import { rowCount, type Rows } from '../../../signal/rows.ts';
import type { Model, Network, Tensor } from '../../inputs.ts';
import { cutAt } from '../../onnx/edits.ts';
import { floatValue, readOnnx, writeOnnx } from '../../onnx/format.ts';
import { babble } from './babble.ts';
import { quantise } from './quantise.ts';
import type { Run } from '../runs.ts';

export const MEL_BANDS = 80;
/** Frames of input for each step of the trunk's output. */
const TRUNK_STRIDE = 8;
/** What the network adds to a variance before taking its root. */
const VARIANCE_GUARD = 1e-7;

/** Gives a unit vector for each part of a stretch of log mel energies whose mean has been removed. */
export type Embedder = (features: Rows, parts: readonly Run[]) => Promise<Float32Array[]>;

/** Cuts a WeSpeaker network at its pooling, so that the costly trunk hears a stretch once however it is then divided. */
export async function startEmbedder(model: Model): Promise<Embedder> {
  const graphs = splitAtPooling(model.bytes);
  const trunk = await model.start(await quantise(graphs.trunk, asInput(babble(MEL_BANDS)), model.start));
  const head = await model.start(graphs.head);
  return async (features, parts) => {
    const maps = await runOn(trunk, asInput(features));
    const embeddings = await runOn(head, pool(maps, parts));
    const size = embeddings.dims[1];
    return parts.map((_, part) => unit(embeddings.data.subarray(part * size, (part + 1) * size)));
  };
}

function splitAtPooling(bytes: Uint8Array): { trunk: Uint8Array; head: Uint8Array } {
  const model = readOnnx(bytes);
  const { graph } = model;
  const pooled = graph.node.find(({ opType }) => opType === 'ReduceMean')!.input[0];
  graph.node = graph.node.slice(graph.node.findIndex(({ opType }) => opType === 'Gemm'));
  graph.input = [floatValue(graph.node[0].input[0], ['parts', 'statistics'])];
  graph.initializer = graph.initializer.filter(({ name }) => graph.node.some(({ input }) => input.includes(name)));
  graph.valueInfo = [];
  return { trunk: cutAt(bytes, pooled), head: writeOnnx(model) };
}

function asInput(features: Rows): Tensor {
  return { data: features.data, dims: [1, rowCount(features), features.width] };
}

async function runOn(network: Network, input: Tensor): Promise<Tensor> {
  return (await network.run({ [network.inputNames[0]]: input }))[network.outputNames[0]];
}

/** For each part, the mean over time of every channel, and then its standard deviation. */
function pool(maps: Tensor, parts: readonly Run[]): Tensor {
  const steps = maps.dims.at(-1)!;
  const channels = maps.data.length / steps;
  const data = new Float32Array(parts.length * 2 * channels);
  parts.forEach(({ from, to }, part) => {
    const first = Math.min(Math.round(from / TRUNK_STRIDE), steps - 1);
    const count = Math.max(1, Math.min(Math.round(to / TRUNK_STRIDE), steps) - first);
    for (let channel = 0; channel < channels; channel++) {
      let sum = 0;
      let squares = 0;
      for (let at = channel * steps + first, end = at + count; at < end; at++) {
        sum += maps.data[at];
        squares += maps.data[at] ** 2;
      }
      const variance = Math.max(0, squares - (sum * sum) / count) / Math.max(1, count - 1);
      data[2 * part * channels + channel] = sum / count;
      data[(2 * part + 1) * channels + channel] = Math.sqrt(variance + VARIANCE_GUARD);
    }
  });
  return { data, dims: [parts.length, 2 * channels] };
}
