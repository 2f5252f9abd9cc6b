import { netEffect, timelineOf, vocabularyOf, type Contents } from '../annotation/contents.ts';
import { Draft } from '../annotation/draft.ts';
import { added, removed, type Change } from '../annotation/edit.ts';
import { newId } from '../annotation/id.ts';
import { mainTrack } from '../annotation/main-track.ts';
import { span, support, type Span } from '../annotation/time.ts';
import type { Track } from '../annotation/track.ts';
import { castOf, type Character } from './cast.ts';
import { freshLabel, personFor } from './people-edits.ts';

const EVERYWHERE = span(0, Number.MAX_SAFE_INTEGER);

/**
 * The further changes that keep the machine's people track true to the voices and faces after an edit: the spans in which
 * each person is heard or seen. Only the stretch that the edit touched is worked out again. Checked segments stay.
 */
export function followInPeople(edited: Contents, changes: readonly Change[]): Change[] {
  const people = mainTrack(edited.tracks, 'people');
  if (people?.origin.by !== 'analyser' || people.locked) return [];
  const sources = (['voices', 'faces'] as const).flatMap((role) => mainTrack(edited.tracks, role)?.id ?? []);
  const isSource = ({ trackId }: { trackId: number }): boolean => sources.includes(trackId);
  const [segments, labels] = [netEffect(changes, 'segments'), netEffect(changes, 'labels')];
  const [stretch] = support([...segments.removed, ...segments.added].filter(isSource), Infinity);
  // Analysis cannot tie an imported label to its entry in the people track, so the first edit does.
  const recasts = [...labels.removed, ...labels.added].some(isSource) || (stretch && castOf(edited).some(lacksEntry));
  const touched = recasts ? EVERYWHERE : stretch;
  if (!touched) return [];

  const draft = new Draft(edited);
  if (recasts) labelEveryone(draft, people);
  const { contents } = draft;
  const nameOf = new Map(
    castOf(contents).flatMap((each) =>
      each.notPerson ? [] : each.labels.map((label) => [`${label.trackId} ${label.text}`, each.people[0]?.text]),
    ),
  );
  // A person's span that reaches into the stretch is rebuilt whole, from all that lies under it.
  const old = timelineOf(contents, people.id).touching(touched);
  const [reach] = support([touched, ...old], Infinity);
  const under = Map.groupBy(
    sources.flatMap((id) => timelineOf(contents, id).touching(reach)),
    ({ trackId, label }) => nameOf.get(`${trackId} ${label}`),
  );
  const keyOf = (label: string, { begin, end }: Span): string => `${begin} ${end} ${label}`;
  const wanted = new Map<string, Change>();
  for (const [label, own] of under) {
    if (label === undefined) continue;
    const fixed = old.filter((each) => each.checked && each.label === label);
    for (const each of support(own)) {
      if (each.end < touched.begin && !old.some((was) => was.label === label && was.begin <= each.end)) continue;
      if (each.begin > touched.end && !old.some((was) => was.label === label && was.end >= each.begin)) continue;
      if (fixed.some((was) => was.begin < each.end && was.end > each.begin)) continue;
      const fields = {
        id: newId(),
        trackId: people.id,
        label,
        confidence: null,
        checked: false,
        note: '',
        boxes: null,
      };
      wanted.set(keyOf(label, each), added('segments', { ...each, ...fields }));
    }
  }
  const stale = old.filter((each) => !wanted.delete(keyOf(each.label, each)) && !each.checked && each.note === '');
  draft.make([...stale.map((each) => removed('segments', each)), ...wanted.values()]);
  if (recasts) forgetNobodies(draft, people);
  return draft.changes;
}

function lacksEntry({ voices, faces, people, notPerson }: Character): boolean {
  return people.length === 0 && !notPerson && voices.length + faces.length > 0;
}

function labelEveryone(draft: Draft, track: Track): void {
  for (const character of castOf(draft.contents).filter(lacksEntry)) {
    const { isNamed, name, labels } = character;
    const isFree = isNamed && !vocabularyOf(draft.contents, track.id).some(({ text }) => text === name);
    const personId = personFor(draft, character);
    const text = isFree ? name : freshLabel(draft.contents, 'people');
    draft.make([
      added('labels', { id: newId(), trackId: track.id, text, colour: labels[0].colour, key: null, personId }),
    ]);
  }
}

function forgetNobodies(draft: Draft, track: Track): void {
  const used = new Set(timelineOf(draft.contents, track.id).segments.map(({ label }) => label));
  const nobodies = castOf(draft.contents).filter(
    ({ voices, faces, notPerson }) => notPerson || voices.length + faces.length === 0,
  );
  draft.make(
    nobodies.flatMap(({ people }) =>
      people.filter(({ text }) => !used.has(text)).map((label) => removed('labels', label)),
    ),
  );
}
