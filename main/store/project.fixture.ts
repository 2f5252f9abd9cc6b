import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findPeople } from '#app/analysers/links/find-people.ts';
import { openProject } from './project.ts';

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'castline-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function mediaAt(path, fingerprint = path) {
  const picture = { codec: 'h264', width: 640, height: 360, frameRate: 25 };
  const sounds = [{ codec: 'aac', sampleRate: 48_000, channels: 2, title: '' }];
  return { path, fingerprint, container: 'mp4', duration: 60e6, picture, sounds };
}

export function opened(path) {
  const project = openProject(path, { create: true });
  onTestFinished(() => project.close());
  return project;
}

/** A new project with one recording, "show". */
export function newProject() {
  const folder = scratchFolder();
  const project = opened(join(folder, 'test.castline'));
  project.addRecording(mediaAt(join(folder, 'show.mp4')));
  return project;
}

/** A track in which the labels take turns of ten seconds. */
export function foundTrack(role, labels, extra = {}) {
  return {
    name: role,
    role,
    origin: { by: 'analyser', analyser: role, engine: 'test', models: [], settings: {} },
    segments: labels.map((label, n) => ({ begin: n * 10e6, end: (n + 1) * 10e6, label, confidence: 1 / 3, ...extra })),
  };
}

/** Two people who are heard and seen, and one who is only seen. */
export function wholeAnalysis() {
  const voices = foundTrack('voices', ['voice-1', 'voice-2']);
  const faces = foundTrack('faces', ['face-1', 'face-2', 'face-3']);
  const costumes = foundTrack('costumes', ['costume-1', 'costume-2', 'costume-3']);
  const people = findPeople({ voices: voices.segments, faces: faces.segments, costumes: costumes.segments });
  return [foundTrack('shots', ['shot-1']), faces, costumes, voices, people];
}
