import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { findFaces } from '#app/analysers/faces/find-faces.ts';
import { fromSeconds, holds } from '#app/annotation/time.ts';
import { openPicture } from '../media/picture.ts';
import { probeMedia } from '../media/probe.ts';
import { MANIFEST } from '../models/manifest.ts';
import { findInFolder, findInPackage } from '../models/model-files.ts';
import { startNetwork } from '../models/network.ts';

const SAMPLE = `${import.meta.dirname}/../../resources/sample/quiz`;
const sample = openPicture(await probeMedia(`${SAMPLE}.mp4`));

/** The first of these families that is on this machine. */
async function modelOf(...families) {
  for (const entry of MANIFEST.filter(({ family }) => families.includes(family))) {
    const file = (await findInFolder(entry)) ?? (await findInPackage(entry));
    if (file) return { ...entry, bytes: file.bytes, start: (graph) => startNetwork(graph, 1) };
  }
  return null;
}

const [yunet, blazeface] = [await modelOf('yunet'), await modelOf('blazeface')];
const embedder = await modelOf('sface', 'faceplugin');

function truthOf(track) {
  const rows = readFileSync(`${SAMPLE}.${track}.csv`, 'utf8').trim().split('\n').slice(1);
  return rows
    .map((row) => row.split(','))
    .map(([begin, end, label]) => ({ begin: fromSeconds(+begin), end: fromSeconds(+end), label }));
}

/** For each label, the shots that it spans from cut to cut. */
function castOf(segments) {
  const spanned = (own) =>
    truthOf('shots').filter((shot) => own.some(({ begin, end }) => begin <= shot.begin && shot.end <= end));
  return [...Map.groupBy(segments, ({ label }) => label).values()]
    .map((own) =>
      spanned(own)
        .map(({ label }) => label)
        .join(),
    )
    .sort();
}

function analyse(picture, detector, options = {}) {
  return findFaces(picture, { detector, embedder: null, keepThumbnail: async () => {}, ...options }, () => {});
}

for (const [title, detector, models, engine] of [
  [
    'YuNet and an embedder (skipped unless both are in the models folder)',
    embedder && yunet,
    { embedder },
    /embeddings/,
  ],
  ['BlazeFace alone', blazeface, {}, /costume/],
]) {
  describe.skipIf(!detector && 'embedder' in models)(`the sample, with ${title}`, () => {
    const thumbnails = [];
    let faces, costumes;
    beforeAll(async () => {
      const keepThumbnail = async (view) => void thumbnails.push(view);
      [, faces, costumes] = await analyse(sample, detector, { ...models, keepThumbnail });
    });

    it('has each character under one face and one costume, from cut to cut', () => {
      expect(castOf(faces.segments)).toEqual(castOf(truthOf('faces')));
      expect(castOf(costumes.segments)).toEqual(castOf(truthOf('faces')));
      expect(faces.origin.engine).toMatch(engine);
    });

    it('pairs each costume with its face', () => {
      const timesOf = ({ segments }) => segments.map(({ begin, end, view }) => [begin, end, view.time]);
      expect(timesOf(costumes)).toEqual(timesOf(faces));
    });

    it('keeps the evidence of every segment', () => {
      for (const segment of [...faces.segments, ...costumes.segments]) {
        expect(thumbnails).toContainEqual(segment.view);
        expect(segment.boxes.every(({ time }) => holds(segment, time))).toBe(true);
        expect(Math.hypot(...segment.embedding)).toBeCloseTo(1);
        expect(segment.confidence).toBeGreaterThan(0);
        expect(segment.confidence).toBeLessThanOrEqual(1);
      }
    });
  });
}

it('gives exact shots, and nothing else, without a detector', async () => {
  const tracks = await analyse(sample, null);
  expect(tracks).toMatchObject([{ name: 'shots', segments: truthOf('shots') }]);
});

it.each([
  ['black pictures', 2, (frame) => ({ ...frame, draw: ({ data }) => data.fill(0) })],
  ['half a second', 0.5, (frame) => frame],
  ['no frames', 0, (frame) => frame],
])('finds nobody in %s', async (_, seconds, alter) => {
  async function* frames() {
    for await (const frame of sample.frames()) {
      if (frame.end > fromSeconds(seconds)) return;
      yield alter(frame);
    }
  }
  const [shots, faces, costumes] = await analyse({ ...sample, frames }, blazeface);
  expect(shots.segments).toHaveLength(Math.sign(seconds));
  expect([faces.segments, costumes.segments]).toEqual([[], []]);
});
