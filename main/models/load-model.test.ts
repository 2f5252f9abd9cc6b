import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Failure } from '#app/failure.ts';
import { downloadModels, listModels, loadModel } from './load-model.ts';

const weightsOf = vi.hoisted(() => (id) => Buffer.alloc(200_000, id));

// The real manifest, with made-up weights for every model but the one that is built in.
vi.mock('../../resources/models.json', async (original) => {
  const { hash } = await import('node:crypto');
  const standIn = ({ id, url }) => ({
    sha256: hash('sha256', weightsOf(id)),
    size: weightsOf(id).length,
    url: url && `https://huggingface.co/${id}`,
  });
  return { default: (await original()).default.map((entry) => ({ ...entry, ...(!entry.package && standIn(entry)) })) };
});

const ID = 'wespeaker-resnet34';
const FILE = 'wespeaker_en_voxceleb_resnet34.onnx';
const WEIGHTS = weightsOf(ID);
const refuse = (response) => response.writeHead(403).end();
let folder, hub, answer, requests;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'castline-models-'));
  requests = 0;
  answer = (response, id) => response.end(weightsOf(id));
  hub = createServer((request, response) => {
    requests++;
    answer(response, request.url.slice(1));
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('CASTLINE_MODELS', folder);
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${hub.address().port}/`);
  vi.stubEnv('HF_HUB_OFFLINE', '0');
});

afterEach(() => {
  vi.unstubAllEnvs();
  hub.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

test('a model is downloaded at first use, with progress, and only then', async () => {
  const progress = vi.fn();
  expect(WEIGHTS.equals((await loadModel('speaker-embedding', { progress })).bytes)).toBe(true);
  expect(progress.mock.calls[0][1]).toBeLessThan(1);
  expect(progress).toHaveBeenLastCalledWith('WeSpeaker ResNet34', 1);
  await loadModel('speaker-embedding');
  expect(requests).toBe(1);
  expect(readdirSync(folder)).toEqual([FILE]);
});

test('a file is recognised under any name', async () => {
  writeFileSync(join(folder, 'model (1).onnx'), WEIGHTS);
  expect((await loadModel('speaker-embedding')).id).toBe(ID);
  expect(requests).toBe(0);
});

test('a damaged file is replaced', async () => {
  writeFileSync(join(folder, FILE), Buffer.alloc(WEIGHTS.length));
  await loadModel('speaker-embedding');
  expect(WEIGHTS.equals(readFileSync(join(folder, FILE)))).toBe(true);
});

test.each([
  ['the server answered 403', refuse],
  ['wrong checksum', (response) => response.end(Buffer.alloc(WEIGHTS.length))],
  ['only part of it arrived', (response) => response.end(WEIGHTS.subarray(1))],
  ['too large', (response) => response.end(Buffer.concat([WEIGHTS, WEIGHTS]))],
  ['no connection', (response) => response.write(WEIGHTS.subarray(1), () => response.destroy())],
])('a broken download is explained and not kept: %s', async (reason, broken) => {
  answer = broken;
  const failure = await loadModel('speaker-embedding').catch((error) => error);
  expect(failure).toBeInstanceOf(Failure);
  for (const part of ['WeSpeaker ResNet34', reason, folder]) expect(failure.message).toContain(part);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['before it answers', () => {}],
  ['half way', (response) => response.write(WEIGHTS.subarray(100_000))],
])('a server that falls silent %s is given up', async (_, stall) => {
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.2');
  answer = stall;
  await expect(loadModel('speaker-embedding')).rejects.toThrow('silent for 0.2 s');
});

test('offline, nothing is asked of the hub', async () => {
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expect(loadModel('speaker-embedding')).rejects.toThrow('HF_HUB_OFFLINE is set');
  expect(requests).toBe(0);
});

test('downloads that race leave one whole file', async () => {
  await Promise.all(Array.from({ length: 4 }, () => loadModel('speaker-embedding')));
  expect(readdirSync(folder)).toEqual([FILE]);
  expect(WEIGHTS.equals(readFileSync(join(folder, FILE)))).toBe(true);
});

test('a folder that cannot be written does not stop an analysis, but fails a download for later', async () => {
  writeFileSync(join(folder, 'file'), '');
  vi.stubEnv('CASTLINE_MODELS', join(folder, 'file', 'models'));
  expect((await loadModel('speaker-embedding')).id).toBe(ID);
  await expect(downloadModels(() => {})).rejects.toThrow('WeSpeaker ResNet34 cannot be saved in');
});

test('BlazeFace is used only while YuNet cannot be had', async () => {
  const serve = answer;
  answer = refuse;
  expect((await loadModel('face-detection')).family).toBe('blazeface');
  answer = serve;
  expect((await loadModel('face-detection')).family).toBe('yunet');
});

test('the embedder for tests is used only if it is in the folder and SFace is not', async () => {
  answer = refuse;
  await expect(loadModel('face-embedding')).rejects.toThrow('SFace could not be downloaded');
  writeFileSync(join(folder, 'a.onnx'), weightsOf('faceplugin-test'));
  expect((await loadModel('face-embedding')).family).toBe('faceplugin');
  writeFileSync(join(folder, 'b.onnx'), weightsOf('sface-2021dec'));
  expect((await loadModel('face-embedding')).family).toBe('sface');
});

test('downloading everything goes on past a model that is refused', async () => {
  answer = (response, id) => (id === ID ? refuse(response) : response.end(weightsOf(id)));
  await expect(downloadModels(() => {})).rejects.toThrow(/^WeSpeaker ResNet34 could not be downloaded.*$/);
  expect(Object.fromEntries((await listModels()).map(({ family, state }) => [family, state]))).toEqual({
    pyannote: 'ready',
    wespeaker: 'missing',
    yunet: 'ready',
    blazeface: 'built-in',
    sface: 'ready',
  });
});
