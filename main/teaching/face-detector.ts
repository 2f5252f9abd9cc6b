import type { Detector } from '#app/analysers/faces/detection/detector.ts';

let started: Promise<Detector> | undefined;

/** The runtime is loaded only for the subjects that ask. */
export function faceDetector(): Promise<Detector> {
  return (started ??= start());
}

async function start(): Promise<Detector> {
  const { loadModel } = await import('../models/load-model.ts');
  const { startDetector } = await import('#app/analysers/faces/detection/start-detector.ts');
  return startDetector(await loadModel('face-detection'));
}
