import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import protobuf from 'protobufjs';
import { loadModel } from '#main/models/load-model.ts';
import { kept } from '../kept.ts';
import { runProcess, type Order, type Outcome, type Times } from './contender.ts';
import { wavOf } from './wav.ts';

/** What sherpa-onnx's own export of the segmentation model says of itself. Without it, the process ends. */
const METADATA = {
  sample_rate: 16_000,
  window_size: 160_000,
  receptive_field_size: 991,
  receptive_field_shift: 270,
  num_speakers: 3,
  powerset_max_classes: 2,
  num_classes: 7,
};
const SCHEMA = `
  message Model { repeated Entry metadata = 14; }
  message Entry { optional string key = 1; optional string value = 2; }
`;

/** sherpa-onnx, with the two models that Castline uses. */
export async function sherpa(order: Order): Promise<Outcome[]> {
  const [segmentation, embedding] = [await loadModel('speaker-segmentation'), await loadModel('speaker-embedding')];
  const folder = await kept(`sherpa-${segmentation.id}-${embedding.id}`, (into) => {
    const metadata = Object.entries(METADATA).map(([key, value]) => ({ key, value: `${value}` }));
    // Protocol buffers that are joined end to end are read as one.
    const addition = protobuf.parse(SCHEMA).root.lookupType('Model').encode({ metadata }).finish();
    writeFileSync(join(into, 'segmentation.onnx'), Buffer.concat([segmentation.bytes, addition]));
    writeFileSync(join(into, 'embedding.onnx'), embedding.bytes);
  });
  const models = ['segmentation.onnx', 'embedding.onnx'].map((name) => join(folder, name));
  return runProcess(
    'sherpa-onnx',
    [process.execPath, join(import.meta.dirname, 'sherpa-process.ts'), ...models],
    order,
  );
}

/** How long sherpa-onnx takes at its defaults for the voices of any media file, less decoding and loading its models. */
export async function timeSherpa(file: string, threads: number = availableParallelism()): Promise<Times> {
  const [{ wall, cpu }] = await sherpa({ threads, trials: [{ wav: await wavOf(file), setting: {} }] });
  return { wall, cpu };
}
