import { timelineOf, type Contents } from '../annotation/contents.ts';
import type { Segment } from '../annotation/segment.ts';
import { lengthOf } from '../annotation/time.ts';
import type { Label, Track } from '../annotation/track.ts';
import { dot } from '../learning/vectors.ts';
import { believe, type Beliefs } from './beliefs.ts';
import { byTypicality, type Grouper } from './groups.ts';
import { pooled } from './likeness.ts';

const NO_BELIEFS: Beliefs = { wholes: [], pieces: [] };

/** What is known of one track at one moment. Each part is worked out when it is first needed. */
export class Study {
  readonly contents: Contents;
  readonly track: Track;
  readonly grouper: Grouper | undefined;
  #beliefs: Beliefs | undefined;
  #byLabel: Map<string, Segment[]> | undefined;
  readonly #surest = new Map<string, readonly Segment[]>();

  constructor(contents: Contents, track: Track, grouper: Grouper | undefined) {
    this.contents = contents;
    this.track = track;
    this.grouper = grouper;
  }

  get segments(): readonly Segment[] {
    return timelineOf(this.contents, this.track.id).segments;
  }

  get beliefs(): Beliefs {
    return (this.#beliefs ??= this.grouper ? believe(this.contents, this.track, this.grouper) : NO_BELIEFS);
  }

  /** Whether it holds for other contents too. */
  holdsFor(contents: Contents): boolean {
    const [was, { id }] = [this.contents, this.track];
    return (
      timelineOf(was, id) === timelineOf(contents, id) &&
      (['tracks', 'labels', 'links'] as const).every((table) => was[table] === contents[table])
    );
  }

  segmentsOf({ text }: Label): readonly Segment[] {
    return (this.#byLabel ??= Map.groupBy(this.segments, ({ label }) => label)).get(text) ?? [];
  }

  /** All of a label's segments: the checked, then those of its main mode, then the rest. */
  surestOf(label: Label): readonly Segment[] {
    const known = this.#surest.get(label.text);
    if (known) return known;
    const core = this.beliefs.wholes
      .flatMap(({ identity }) => identity.parts)
      .find((part) => part.label?.id === label.id);
    const typical = core?.groups ?? [];
    const longest = this.segmentsOf(label).toSorted((first, second) => lengthOf(second) - lengthOf(first));
    const surest = [...new Set([...typical.flatMap(byTypicality), ...longest])].sort(
      (first, second) => Number(second.checked) - Number(first.checked),
    );
    this.#surest.set(label.text, surest);
    return surest;
  }

  /** The least typical first and the checked last. Without an embedding, the machine's confidence decides. */
  galleryOf(label: Label): Segment[] {
    const members = (this.grouper?.groupsOf(timelineOf(this.contents, this.track.id)) ?? []).flatMap((group) =>
      group.label === label.text ? group.members : [],
    );
    const centre = members.length > 0 ? pooled(members).vector : undefined;
    const fits = new Map(members.map(({ segment, vector }) => [segment, dot(vector, centre!)]));
    const fitOf = (segment: Segment): number => fits.get(segment) ?? (segment.confidence ?? 1) - 2;
    return this.segmentsOf(label).toSorted(
      (first, second) => Number(first.checked) - Number(second.checked) || fitOf(first) - fitOf(second),
    );
  }
}
