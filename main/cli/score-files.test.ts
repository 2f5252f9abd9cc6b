import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { removed } from '#app/annotation/edit.ts';
import { ratesOf } from '#app/scoring/score.ts';
import { foundTrack, newProject, scratchFolder } from '../store/project.fixture.ts';
import { printAgreement } from './agree.ts';
import { scoreFiles } from './score-files.ts';

const RULES = { collar: 0, tolerance: 0.25 };
const ORACLE = join(import.meta.dirname, '../../../shared/formats/scoring');
const hasMdEval = !spawnSync('sctk', ['--help']).error;

function saved(files, folder = scratchFolder()) {
  return Object.entries(files).map(([name, text]) => (writeFileSync(join(folder, name), text), join(folder, name)));
}
const line = (id, begin, length, name, channel = 1) =>
  `SPEAKER ${id} ${channel} ${begin} ${length} <NA> <NA> ${name} <NA> <NA>\n`;
const derOf = async (reference, hypothesis, rules = {}) =>
  ratesOf((await scoreFiles(reference, hypothesis, { ...RULES, ...rules })).pooled).der;

describe('recorded answers', () => {
  if (!existsSync(ORACLE)) return void test.skip('are not compared, since ../shared/formats/scoring is absent');
  const cases = Object.entries(JSON.parse(readFileSync(join(ORACLE, 'expected.json'), 'utf8')));
  // md-eval ignores a UEM whose recording id has a dot, and dscore fails on it.
  test.for(cases.filter(([name]) => !name.includes('dotted-id-uem')))(
    '%s',
    async ([, { ref, sys, uem, md_eval, dscore }]) => {
      const pooled = async (rules) =>
        (
          await scoreFiles(join(ORACLE, ref), join(ORACLE, sys), {
            ...RULES,
            uem: uem ? join(ORACLE, uem) : undefined,
            ...rules,
          })
        ).pooled;
      expect(ratesOf(await pooled({})).jer).toBeCloseTo((dscore.on_SPEAKER_lines_only ?? dscore).jer, 2);
      for (const run of uem ? md_eval : []) {
        const parts = await pooled({ collar: run.collar, skipOverlap: !run.overlap_scored });
        const ours = [
          ratesOf(parts).der,
          ...[parts.total, parts.miss, parts.falseAlarm, parts.confusion].map((time) => time / 1e6),
        ];
        [run.der, run.scored_speaker_time, run.miss, run.false_alarm, run.confusion].forEach((theirs, n) =>
          expect(Math.abs(ours[n] - theirs)).toBeLessThan(0.01),
        );
      }
    },
  );
});

test('random files with channels, noises and holes score as in md-eval', { timeout: 60_000 }, async ({ skip }) => {
  skip(!hasMdEval, 'sctk is not installed');
  const folder = scratchFolder();
  // Unbiased times in odd fractions, since md-eval breaks ties by the order of a hash.
  const times = fc.sample(fc.noBias(fc.double({ min: 1, max: 2, maxExcluded: true, noNaN: true })), {
    numRuns: 20_000,
    seed: 4,
  });
  const upTo = (most) => (times.pop() - 1) * most;
  const stretches = (gap, length, write) => {
    let text = '';
    for (let begin = upTo(gap); begin < 60;) {
      const lasts = 0.05 + upTo(length);
      text += write(begin.toFixed(4), lasts.toFixed(4));
      begin += lasts + 0.01 + upTo(gap);
    }
    return text;
  };
  for (let round = 0; round < 24; round++) {
    const files = { 'ref.rttm': '', 'sys.rttm': '', 'all.uem': '' };
    for (const [id, channel] of [
      ['a', 1],
      ['b', 1],
      ['b', 2],
    ]) {
      const speakers = (names) =>
        names
          .slice(0, 1 + upTo(4))
          .map((name) => stretches(12, 6, (begin, length) => line(id, begin, length, name, channel)))
          .join('');
      const zones = (kind, subtype, gap) =>
        stretches(gap, 1, (begin, length) => `${kind} ${id} ${channel} ${begin} ${length} word ${subtype} A <NA>\n`);
      files['ref.rttm'] += speakers([...'ABCD']);
      if (round % 3 === 0)
        files['ref.rttm'] += zones('NON-LEX', 'laugh', 20) + zones('NOSCORE', '<NA>', 50) + zones('LEXEME', 'lex', 4);
      files['sys.rttm'] += speakers([...'wxyz']);
      files['all.uem'] += stretches(
        4,
        40,
        (begin, length) => `${id} ${channel} ${begin} ${(+begin + +length).toFixed(4)}\n`,
      );
    }
    const [ref, sys, uem] = saved(files, folder);
    const [collar, skipOverlap] = [[0, 0.25][round % 2], round % 4 > 1];
    const report = execFileSync(
      'sctk',
      ['md-eval', ...(skipOverlap ? ['-1'] : []), '-c', `${collar}`, '-r', ref, '-s', sys, '-u', uem],
      { encoding: 'utf8', stdio: 'pipe' },
    );
    const { pooled } = await scoreFiles(ref, sys, { ...RULES, uem, collar, skipOverlap });
    const printed = {
      total: 'SCORED SPEAKER',
      miss: 'MISSED SPEAKER',
      falseAlarm: 'FALARM SPEAKER',
      confusion: 'SPEAKER ERROR',
    };
    for (const [part, title] of Object.entries(printed)) {
      const theirs = Number(new RegExp(`${title} TIME = *([\\d.]+)`).exec(report)[1]);
      expect(Math.abs(pooled[part] / 1e6 - theirs), `${part} in round ${round}`).toBeLessThan(0.01);
    }
  }
});

test('a hypothesis or a UEM that matches no recording is an error', async () => {
  const [ref, sys, uem] = saved({
    'r.rttm': line('a', 0, 5, 'A'),
    's.rttm': line('b', 0, 5, 'x'),
    'u.uem': 'c 1 0 5\n',
  });
  await expect(derOf(ref, sys)).rejects.toThrow(`${sys} matches no recording of ${ref}`);
  await expect(derOf(ref, ref, { uem })).rejects.toThrow(`${uem} matches no recording of ${ref}`);
});

test('a dot in an id, or another name for the only channel, changes nothing', async () => {
  const [ref, sys, uem] = saved({
    'r.rttm': line('a.b', 0, 10, 'A'),
    's.rttm': line('a.b', 0, 4, 'x', 0),
    'u.uem': 'a.b NA 0 5\n',
  });
  expect(await derOf(ref, sys, { uem })).toBe(20);
});

test("a file that names no recording pairs with the other side's only one", async () => {
  const [one, two, plain, other] = saved({
    'one.rttm': line('a', 0, 10, 'A'),
    'two.rttm': line('a', 0, 10, 'A') + line('b', 0, 5, 'A'),
    'plain.csv': 'begin,end,label\n0,5,x\n',
    'other.csv': 'begin,end,label\n0,4,y\n',
  });
  expect([await derOf(one, plain), await derOf(plain, one), await derOf(plain, other)]).toEqual([50, 100, 20]);
  expect(await derOf(plain, other, { uem: saved({ 'u.uem': 'z 1 0 4\n' })[0] })).toBe(0);
  await expect(derOf(two, plain)).rejects.toThrow('choose one with --recording');
  expect(await derOf(two, plain, { recording: 'b' })).toBe(0);
});

test("a project's track is scored against its first pass", async () => {
  const project = newProject();
  project.saveFindings('show', [foundTrack('faces', ['f']), foundTrack('voices', ['a', 'b', 'a'])]);
  const dropped = project.annotations('show').segments.find(({ label }) => label === 'b');
  project.apply({ name: 'Delete', recordingId: 'show', changes: [removed('segments', dropped)] });
  expect(await derOf(project.path, project.path, { firstPass: true })).toBe(50);
  await expect(derOf(project.path, project.path, { track: 'nope' })).rejects.toThrow('no track named "nope"');
});

test('agree gives kappa for each pair of annotators, and one alpha', async () => {
  const [same, other] = ['0,25,yes\n25,50,no', '0,20,yes\n20,25,no\n25,35,yes\n35,50,no'].map(
    (rows) => `begin,end,label\n${rows}\n`,
  );
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await printAgreement(saved({ 'a.csv': same, 'b.csv': other, 'c.csv': same }), { json: true });
  const { pairs, alpha } = JSON.parse(log.mock.lastCall[0]);
  log.mockRestore();
  expect(pairs.map(({ kappa }) => kappa)).toEqual([0.4, 1, 0.4].map((value) => expect.closeTo(value, 9)));
  expect(alpha).toBeCloseTo(1 - 0.2 / (2 * (8 / 15) * (7 / 15)), 9);
});
