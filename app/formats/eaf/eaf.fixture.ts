import fc from 'fast-check';
import { byTime } from '../../annotation/time.ts';
import { eaf } from './eaf.ts';

const aligned = (id, from, to, value, more = '') =>
  `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t${from}" TIME_SLOT_REF2="t${to}" ${more}><ANNOTATION_VALUE>${value}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
const referring = (id, parent, value, previous = '') =>
  `<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="${parent}"${previous && ` PREVIOUS_ANNOTATION="${previous}"`}><ANNOTATION_VALUE>${value}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>`;

/** Version 2.7, with every stereotype, a slot with no time, a vocabulary, a link and a media offset of ten seconds. */
export const DIALOGUE = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="Ana" DATE="2020-01-02T03:04:05+01:00" VERSION="2.7">
<HEADER TIME_UNITS="milliseconds">
<MEDIA_DESCRIPTOR MEDIA_URL="file:///films/talk.mp4" MIME_TYPE="video/mp4" TIME_ORIGIN="10000"/>
<PROPERTY NAME="URN">urn:talk</PROPERTY>
</HEADER>
<TIME_ORDER>${[1000, null, 3000, 5000, 5500, 6000, 7000, 8000].map((time, n) => `<TIME_SLOT TIME_SLOT_ID="t${n}"${time ? ` TIME_VALUE="${time}"` : ''}/>`).join('')}</TIME_ORDER>
<TIER TIER_ID="gloss" LINGUISTIC_TYPE_REF="tag" PARENT_REF="morphs">${referring('a11', 'a9', 'stem')}${referring('a12', 'a10', 'odd')}</TIER>
<TIER TIER_ID="speech" LINGUISTIC_TYPE_REF="plain" PARTICIPANT="Ben" ANNOTATOR="Cy" DEFAULT_LOCALE="en">
${aligned('a1', 0, 2, 'dogs bark', 'EXT_REF="er1"')}${aligned('a2', 3, 7, '')}</TIER>
<TIER TIER_ID="words" LINGUISTIC_TYPE_REF="timed" PARENT_REF="speech">
${aligned('a3', 0, 1, 'dogs')}${aligned('a4', 1, 2, 'bark')}${aligned('a5', 3, 5, 'um')}${aligned('a6', 5, 7, 'er')}</TIER>
<TIER TIER_ID="nods" LINGUISTIC_TYPE_REF="within" PARENT_REF="speech">${aligned('a7', 4, 6, 'nod')}</TIER>
<TIER TIER_ID="French" LINGUISTIC_TYPE_REF="free" PARENT_REF="speech">${referring('a8', 'a1', 'les chiens aboient')}</TIER>
<TIER TIER_ID="morphs" LINGUISTIC_TYPE_REF="parts" PARENT_REF="words">${referring('a10', 'a3', '-s', 'a9')}${referring('a9', 'a3', 'dog')}</TIER>
<TIER TIER_ID="unused" LINGUISTIC_TYPE_REF="tag" PARENT_REF="speech"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="plain" TIME_ALIGNABLE="true"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="timed" TIME_ALIGNABLE="true" CONSTRAINTS="Time_Subdivision"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="within" TIME_ALIGNABLE="true" CONSTRAINTS="Included_In"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="free" TIME_ALIGNABLE="false" CONSTRAINTS="Symbolic_Association"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="parts" TIME_ALIGNABLE="false" CONSTRAINTS="Symbolic_Subdivision"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="tag" TIME_ALIGNABLE="false" CONSTRAINTS="Symbolic_Association" CONTROLLED_VOCABULARY_REF="tags"/>
<CONTROLLED_VOCABULARY CV_ID="tags" DESCRIPTION="Kinds"><CV_ENTRY DESCRIPTION="A root">stem</CV_ENTRY><CV_ENTRY>affix</CV_ENTRY></CONTROLLED_VOCABULARY>
<REF_LINK_SET LINK_SET_ID="links"><CROSS_REF_LINK REF_LINK_ID="l1" REF1="a1" REF2="a7"/><GROUP_REF_LINK REF_LINK_ID="l2" REFS="l1 a2"/></REF_LINK_SET>
<EXTERNAL_REF EXT_REF_ID="er1" TYPE="resource_url" VALUE="dogs.html"/>
</ANNOTATION_DOCUMENT>`;

export const tracksOf = (text) => eaf.read(text, 'x.eaf').recordings[0].tracks;

/** What must survive: the labels of every track, and their times where the tier has any. */
export function shapes(tracks) {
  return tracks.map(({ name, segments, extra }) => {
    const hasTimes = !extra.eaf.stereotype?.startsWith('Symbolic');
    return [name, segments.map(({ begin, end, label }) => (hasTimes ? `${begin} ${end} ${label}` : label)).sort()];
  });
}

const kinds = fc.constantFrom(
  'move',
  'stretch',
  'split',
  'delete',
  'copy',
  'add',
  'copy to',
  'copy track',
  'drop track',
);
export const edits = fc.array(fc.tuple(kinds, fc.nat(), fc.nat(), fc.integer({ min: -30, max: 30 })), {
  minLength: 1,
  maxLength: 8,
});

/** Edits as the window makes them, which carry each row's `extra` along. */
export function edited(original, steps) {
  const tracks = original.map((track) => ({ ...track, segments: [...track.segments] }));
  for (const [step, [kind, which, place, tenths]] of steps.entries()) {
    const track = tracks[which % tracks.length];
    const [{ segments }, shift] = [track, tenths * 100_000];
    if (kind === 'copy track') tracks.push({ ...track, name: `${track.name} ${step}`, segments: [...segments] });
    if (kind === 'drop track' && tracks.length > 1) tracks.splice(tracks.indexOf(track), 1);
    if (kind === 'add') segments.push({ begin: 12e6 + shift, end: 12.5e6 + shift, label: 'stem' });
    const each = segments[place % segments.length];
    if (!each) continue;
    const replace = (...rows) => segments.splice(segments.indexOf(each), 1, ...rows);
    const cut = Math.round((each.begin + each.end) / 2000) * 1000;
    if (kind === 'move' && each.begin + shift >= 0)
      replace({ ...each, begin: each.begin + shift, end: each.end + shift });
    if (kind === 'stretch' && each.end + shift > each.begin) replace({ ...each, end: each.end + shift });
    if (kind === 'split') replace({ ...each, end: cut }, { ...each, begin: cut });
    if (kind === 'delete') replace();
    if (kind === 'copy') segments.push({ ...each });
    if (kind === 'copy to') tracks[Math.abs(tenths) % tracks.length].segments.push({ ...each });
  }
  return tracks.map((track) => ({ ...track, segments: track.segments.sort(byTime) }));
}

/** Checks an export against ELAN's constraints, by a reading of its own. */
export function breaches(text) {
  const attributesOf = (tag) =>
    Object.fromEntries([...tag.matchAll(/(\w+)="([^"]*)"/g)].map((match) => match.slice(1)));
  const all = (name, within = text) =>
    [...within.matchAll(new RegExp(`<${name} [^>]*>`, 'g'))].map(([tag]) => attributesOf(tag));
  const order = new Map(all('TIME_SLOT').map((slot) => [slot.TIME_SLOT_ID, Number(slot.TIME_VALUE ?? NaN)]));
  const types = new Map(all('LINGUISTIC_TYPE').map((type) => [type.LINGUISTIC_TYPE_ID, type.CONSTRAINTS]));
  const tiers = new Map(
    text
      .split(/(?=<TIER )/)
      .slice(1)
      .map((part) => {
        const [tier] = all('TIER', part);
        return [
          tier.TIER_ID,
          { ...tier, timed: all('ALIGNABLE_ANNOTATION', part), referring: all('REF_ANNOTATION', part) },
        ];
      }),
  );
  const [begin, end] = [1, 2].map((side) => (each) => order.get(each[`TIME_SLOT_REF${side}`]));
  const found = [];
  for (const [name, { timed, referring, PARENT_REF, LINGUISTIC_TYPE_REF }] of tiers) {
    const [constraint, parent] = [types.get(LINGUISTIC_TYPE_REF), tiers.get(PARENT_REF)];
    const demand = (holds, rule) => holds || found.push(`${name}: ${rule}`);
    if (
      !demand(Boolean(constraint) === Boolean(parent), 'a parent goes with a constraint') ||
      !types.has(LINGUISTIC_TYPE_REF)
    )
      continue;
    demand((constraint?.startsWith('Symbolic') ? timed : referring).length === 0, 'annotations suit the type');
    demand(
      !timed.some((each, n) => end(each) < begin(each) || (n > 0 && begin(each) < end(timed[n - 1]))),
      'no overlap',
    );
    if (!parent) continue;
    const ids = new Set([...parent.timed, ...parent.referring].map((each) => each.ANNOTATION_ID));
    for (const [id, own] of Map.groupBy(referring, (each) => each.ANNOTATION_REF)) {
      demand(ids.has(id), 'a reference is to the parent tier');
      demand(own.length === 1 || constraint === 'Symbolic_Subdivision', 'one for each parent');
      demand(
        own.every((each, n) => each.PREVIOUS_ANNOTATION === own[n - 1]?.ANNOTATION_ID),
        'parts form a chain',
      );
    }
    if (constraint === 'Included_In') {
      demand(
        timed.every((each) => parent.timed.some((above) => !(begin(each) < begin(above) || end(each) > end(above)))),
        'within a parent',
      );
    }
    if (constraint !== 'Time_Subdivision') continue;
    const left = new Map(timed.map((each) => [each.TIME_SLOT_REF1, each.TIME_SLOT_REF2]));
    for (const { TIME_SLOT_REF1: first, TIME_SLOT_REF2: last } of parent.timed.filter((each) =>
      left.has(each.TIME_SLOT_REF1),
    )) {
      let slot = first;
      for (let passed; slot && slot !== last; left.delete(passed)) slot = left.get((passed = slot));
      demand(slot === last, 'parts cover their parent');
    }
    demand(left.size === 0, 'every part has a parent');
  }
  return found;
}
