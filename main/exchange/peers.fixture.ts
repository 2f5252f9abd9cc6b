import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Other programs' readers, and the files that they wrote.

export const SHARED = join(import.meta.dirname, '../../../shared/formats');
export const hasShared = existsSync(join(SHARED, 'expected.json'));

export function answersIn(folder) {
  const all = hasShared ? JSON.parse(readFileSync(join(SHARED, 'expected.json'), 'utf8')) : {};
  return Object.entries(all).filter(([file]) => file.startsWith(`${folder}/`));
}

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${program}: ${stderr}`);
  return stdout;
}

const works = (program, ...args) => spawnSync(program, args).status === 0;

export const canValidate = hasShared && works('xmllint', '--version');
export const validate = (...files) =>
  run('xmllint', '--nonet', '--noout', '--schema', join(SHARED, 'schema/EAFv3.0.xsd'), ...files);

const PYTHON = [join(import.meta.dirname, '../../.cache/pympi/bin/python'), 'python3'].find((each) =>
  works(each, '-c', 'import pympi'),
);
export const hasPympi = PYTHON !== undefined;

const PYMPI = `
import json, sys, pympi
eaf = pympi.Eaf(sys.argv[1], suppress_version_warning=True)
tiers = {}
for name, (aligned, referring, attributes, _) in eaf.tiers.items():
    rows = {id: [eaf.timeslots[a], eaf.timeslots[b], value or ''] for id, (a, b, value, _) in aligned.items()}
    rows.update({id: [parent, previous, value or ''] for id, (parent, value, previous, _) in referring.items()})
    tiers[name] = {'attributes': attributes, 'annotations': rows}
print(json.dumps({
    'author': eaf.adocument['AUTHOR'], 'tiers': tiers, 'order': list(tiers), 'types': eaf.linguistic_types,
    'vocabularies': eaf.controlled_vocabularies, 'media': eaf.media_descriptors, 'linked': eaf.linked_file_descriptors,
    'properties': {name: value for name, value in eaf.properties if name != 'lastUsedAnnotationId'},
    'locales': eaf.locales, 'languages': eaf.languages, 'constraints': eaf.constraints, 'licences': eaf.licenses,
    'references': eaf.external_refs, 'lexicons': eaf.lexicon_refs}))`;

export const readByPympi = (file) => JSON.parse(run(PYTHON, '-c', PYMPI, file));

export const hasPraat = works('praat', '--version');

const PRAAT = `
form Read
  sentence File
endform
Read from file: file$
tiers = Get number of tiers
for tier to tiers
  name$ = Get tier name: tier
  isInterval = Is interval tier: tier
  appendInfo: "␞tier␟", name$, "␟", isInterval
  if isInterval
    size = Get number of intervals: tier
    for n to size
      first = Get start time of interval: tier, n
      till = Get end time of interval: tier, n
      text$ = Get label of interval: tier, n
      appendInfo: "␞item␟", text$, "␟", first, "␟", till
    endfor
  else
    size = Get number of points: tier
    for n to size
      first = Get time of point: tier, n
      text$ = Get label of point: tier, n
      appendInfo: "␞item␟", text$, "␟", first, "␟", first
    endfor
  endif
endfor`;

/** Times are in microseconds. The script is put in `folder`. */
export function readByPraat(file, folder) {
  writeFileSync(join(folder, 'read.praat'), PRAAT);
  const tiers = [];
  for (const record of run('praat', '--no-pref-files', '--utf8', '--run', join(folder, 'read.praat'), file)
    .split('␞')
    .slice(1)) {
    const [kind, text, ...numbers] = record.split('␟');
    if (kind === 'tier') tiers.push({ name: text, points: Number(numbers[0]) === 0, items: [] });
    else tiers.at(-1).items.push([...numbers.map((each) => Math.round(each * 1e6) + 0), text]);
  }
  return tiers;
}
