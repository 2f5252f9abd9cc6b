import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import { parseTime } from '#app/annotation/timecode.ts';
import { probeMedia } from '#main/media/probe.ts';
import { openProject } from '#main/store/project.ts';
import { launchApp, type Launch, type LaunchedApp } from '../scripts/launch-app.ts';

export { expect };

export const here = (...names) => base.info().outputPath(...names);
export const sample = (suffix) => join(import.meta.dirname, '../resources/sample', `quiz.${suffix}`);

/** `launch` starts the real app in the test's own folder. A test fails if the page has logged an error. */
export const test = base.extend<{ launch: (options?: Launch) => Promise<LaunchedApp> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  launch: async ({}, provide) => {
    const launched: LaunchedApp[] = [];
    await provide(async (options) => {
      launched.push(await launchApp(here(), options));
      return launched.at(-1);
    });
    for (const { app } of launched) await app.close().catch(() => {});
    expect(launched.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

/** Makes an empty project and a copy of the sample beside it, and gives the paths that open both. */
export function projectWithSample() {
  mkdirSync(here(), { recursive: true });
  copyFileSync(sample('mp4'), here('quiz.mp4'));
  return [newProject(), here('quiz.mp4')];
}

export function newProject() {
  openProject(here('p.castline'), { create: true }).close();
  return here('p.castline');
}

/** What the project file holds now, as another process sees it. */
export function stored(recordingId = 'quiz', path = here('p.castline')) {
  const project = openProject(path);
  try {
    return project.annotations(recordingId);
  } finally {
    project.close();
  }
}

/** The stored segments as "begin-end label", in seconds. */
export function storedSpans(recordingId?: string) {
  return stored(recordingId).segments.map(({ begin, end, label }) => `${begin / 1e6}-${end / 1e6} ${label}`);
}

/** The system's file dialogs answer with this path from now on. */
export function answerDialogs({ app }: LaunchedApp, path: string) {
  return app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
  }, path);
}

/** Drops files on the window as the system would. */
export async function dropFiles(page: Page, files: string[]) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export async function playerIsReady(page: Page) {
  await expect(page.getByRole('button', { name: 'Play or pause' })).toBeEnabled({ timeout: 90_000 });
  await expect(page.locator('.frame-number')).toHaveAttribute('aria-busy', 'false');
}

export function allSaved(page: Page) {
  return expect(page.getByText('All changes saved')).toBeVisible();
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function typeAndEnter(page: Page, text: string) {
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

export async function goTo(page: Page, place: string | number) {
  await page.keyboard.press('g');
  await typeAndEnter(page, String(place));
}

export async function runCommand(page: Page, name: string) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog', { name: 'Command' }).waitFor();
  await typeAndEnter(page, name);
}

export async function playheadSeconds(page: Page) {
  return parseTime(await page.locator('.clock').innerText()) / 1e6;
}

/** The mean level of the picture on screen, from 0 to 255. */
export function brightness(page: Page) {
  return page.evaluate(() => {
    const context = new OffscreenCanvas(8, 8).getContext('2d');
    context.drawImage(document.querySelector('video'), 0, 0, 8, 8);
    return (
      context.getImageData(0, 0, 8, 8).data.reduce((sum, level, index) => sum + (index % 4 === 1 ? level : 0), 0) / 64
    );
  });
}

/** Makes a project in which the sample has a small first pass, and gives its path. */
export async function projectWithFirstPass() {
  const [path, media] = projectWithSample();
  const project = openProject(path);
  project.addRecording(await probeMedia(media));
  const found = (role, spans) => ({
    name: role,
    role,
    origin: { by: 'analyser', analyser: role, engine: 'test', models: [], settings: {} },
    segments: spans.map(([begin, end, label, boxes]) => ({
      begin: begin * 1e6,
      end: end * 1e6,
      label,
      confidence: 0.8,
      boxes,
    })),
  });
  const box = (time, x) => ({ time: time * 1e6, x, y: 0.2, width: 0.2, height: 0.4 });
  project.saveFindings('quiz', [
    found('voices', [
      [1, 6, 'voice-1'],
      [6, 12, 'voice-2'],
      [20, 26, 'voice-1'],
      [30, 36, 'voice-2'],
    ]),
    found('faces', [[4, 12, 'face-1', [box(4, 0.2), box(12, 0.6)]]]),
  ]);
  project.close();
  return path;
}

export async function seriousFindings(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (globalThis.axe as typeof axe).run({ preload: false }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html, failureSummary }) => `${html} ${failureSummary}`).join()}`);
}
