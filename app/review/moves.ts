import { labelOf, timelineOf, trackOf, type Contents } from '../annotation/contents.ts';
import { Draft } from '../annotation/draft.ts';
import { added, changed, removed, type Change } from '../annotation/edit.ts';
import { newId } from '../annotation/id.ts';
import { admitLabels, isMachineLabel, reword } from '../annotation/label-edits.ts';
import type { Link } from '../annotation/person.ts';
import type { Label, Track } from '../annotation/track.ts';
import { characterOf, roleOf } from './cast.ts';
import { areAtOnce } from './meetings.ts';
import { freshLabel, personFor } from './people-edits.ts';
import type { Move, Proposal } from './reviewing.ts';

function linksOf(contents: Contents, label: Label): Link[] {
  const role = characterOf(contents, label) && roleOf(contents, label);
  return contents.links.filter(
    ({ voice, face }) => (role === 'voices' && voice === label.text) || (role === 'faces' && face === label.text),
  );
}

/** Whether a label carries a person's work, so that the machine may not dissolve it: a name, a mark or a checked link. */
export function isPinned(contents: Contents, label: Label): boolean {
  return (
    !isMachineLabel(label.text) || label.notPerson === true || linksOf(contents, label).some(({ checked }) => checked)
  );
}

/** Gives labels that no track has, one after another. */
export function freshLabels(contents: Contents, { role }: Track): () => string {
  const first = freshLabel(contents, role);
  let taken = 0;
  return () => first.replace(/\d+$/, (number) => String(Number(number) + taken++));
}

/** The moves that may be made: of unchecked segments, and never so that a label is in two places at once. */
export function allowed(contents: Contents, wanted: readonly Move[]): Move[] {
  const open = wanted.filter(({ segment, to }) => !segment.checked && segment.label !== to);
  const going = new Map(open.map(({ segment, to }) => [segment, to]));
  // A refused move leaves its segment in the way of others.
  for (let count = Infinity; going.size < count;) {
    count = going.size;
    for (const [segment, to] of [...going].reverse()) {
      const others = timelineOf(contents, segment.trackId).touching(segment);
      const clashes = others.some(
        (other) => other !== segment && (going.get(other) ?? other.label) === to && areAtOnce(other, segment),
      );
      if (clashes) going.delete(segment);
    }
  }
  return open.filter(({ segment }) => going.has(segment));
}

/** Null if there are no moves. */
export function proposalOf(contents: Contents, moves: readonly Move[], summary: string): Proposal | null {
  if (moves.length === 0) return null;
  const draft = new Draft(contents);
  for (const [trackId, own] of Map.groupBy(moves, ({ segment }) => segment.trackId)) {
    const texts = own.map(({ to }) => to);
    draft.make(admitLabels(draft.contents, trackOf(contents, trackId)!, texts));
    draft.make(own.map(({ segment, to }) => changed('segments', segment, { label: to })));
    const used = new Set(timelineOf(draft.contents, trackId).segments.map(({ label }) => label));
    const heirs = new Map<Label, Label>();
    for (const [text, left] of Map.groupBy(own, ({ segment }) => segment.label)) {
      const label = labelOf(draft.contents, trackId, text);
      if (!label || used.has(text) || isPinned(contents, label) || trackOf(contents, trackId)!.closed) continue;
      const [[heir]] = [...Map.groupBy(left, ({ to }) => to)].sort((one, other) => other[1].length - one[1].length);
      heirs.set(label, labelOf(draft.contents, trackId, heir)!);
    }
    draft.make(dissolve(draft.contents, heirs));
  }
  return { summary, moves, changes: draft.changes };
}

/** Merges unpinned labels of one track, each into its heir. It checks nothing. */
export function dissolve(contents: Contents, heirs: ReadonlyMap<Label, Label>): Change[] {
  if (heirs.size === 0) return [];
  const draft = new Draft(contents);
  for (const [label, heir] of heirs) bequeath(draft, draft.label(label), draft.label(heir));
  const [{ trackId }] = heirs.keys();
  const texts = new Map([...heirs].map(([label, heir]) => [label.text, heir.text]));
  return draft.make(reword(draft.contents, (text, { id }) => (id === trackId && texts.get(text)) || text)).changes;
}

/** A face's outfits go to its heir, and so does a guessed link where the heir has none. */
function bequeath(draft: Draft, label: Label, heir: Label): void {
  const [source, target] = [label, heir].map((each) => characterOf(draft.contents, each));
  const [links, role] = [linksOf(draft.contents, label), roleOf(draft.contents, label)];
  draft.make(links.map((link) => removed('links', link)));
  if (!source || !target || source === target || source.isNamed || target.notPerson) return;
  if ((role !== 'voices' && role !== 'faces') || source[role].length > 1) return;
  const [side, partners] = role === 'voices' ? (['voice', 'faces'] as const) : (['face', 'voices'] as const);
  const keepsLink = links.length > 0 && target[partners].length === 0 && !heir.apart && !target.isNamed;
  const following = [...(keepsLink ? source[partners] : []), ...(keepsLink || role === 'faces' ? source.costumes : [])];
  if (following.length === 0 || following.some(({ apart }) => keepsLink && apart)) return;
  const personId = personFor(draft, target);
  draft.make(following.map((each) => changed('labels', draft.label(each), { personId, colour: heir.colour })));
  if (keepsLink) draft.make(links.map((link) => added('links', { ...link, id: newId(), [side]: heir.text })));
}
