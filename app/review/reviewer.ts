import { boxAt, type BoxKey } from '../annotation/box.ts';
import { trackOf, type Contents } from '../annotation/contents.ts';
import type { Change } from '../annotation/edit.ts';
import type { Id } from '../annotation/id.ts';
import { mainTrack } from '../annotation/main-track.ts';
import type { Segment } from '../annotation/segment.ts';
import { holds, micros, type Span } from '../annotation/time.ts';
import type { Label, Role, Track } from '../annotation/track.ts';
import type { Peaks } from '../api.ts';
import { changesFor } from './answers.ts';
import { identitiesAt, secondsWrong } from './beliefs.ts';
import { EvidenceIndex } from './evidence.ts';
import { totalSeconds } from './seconds.ts';
import { Grouper } from './groups.ts';
import { identityLeads } from './identity-questions.ts';
import { WORTH_ASKING, type Lead } from './lead.ts';
import { linkLeads } from './link-questions.ts';
import { offer, sureMoves } from './propagation.ts';
import { regroupAs, splitLabel } from './regrouping.ts';
import type { Answer, Outlook, Proposal, Question, Reviewing, TrackEvidence } from './reviewing.ts';
import { loudStretches, speechLeads } from './speech-questions.ts';
import { Study } from './study.ts';

/** The tracks that say most about a role's segments: their company, and then their outfits. */
const NEIGHBOURS: Partial<Record<Role, readonly Role[]>> = { voices: ['faces'], faces: ['voices', 'costumes'] };

/** All that it holds is a cache: the same contents give the same results, whatever came before. */
export class Reviewer implements Reviewing {
  readonly #evidence: ReadonlyMap<Id, EvidenceIndex>;
  readonly #groupers = new Map<string, Grouper>();
  readonly #peaks: Peaks | null;
  readonly #studies = new Map<Id, Study>();
  readonly #leads = new WeakMap<Contents, readonly Lead[]>();
  #loud: readonly Span[] | undefined;

  constructor(evidence: readonly TrackEvidence[], peaks: Peaks | null) {
    this.#evidence = new Map(evidence.map((each) => [each.trackId, new EvidenceIndex(each)]));
    this.#peaks = peaks;
  }

  knows({ id }: Track): boolean {
    return this.#evidence.get(id)?.kept.vectors.some((value) => value !== 0) ?? false;
  }

  viewOf(segment: Segment): BoxKey | null {
    if (!segment.boxes) return null;
    const evidence = this.#evidence.get(segment.trackId);
    const view = evidence?.kept.found[evidence.rowOf(segment) ?? -1]?.view;
    if (view && holds(segment, view.time)) return view;
    const time = micros((segment.begin + segment.end) / 2);
    return { ...boxAt(segment.boxes, time), time };
  }

  gallery(contents: Contents, label: Label): Segment[] {
    return this.#study(contents, trackOf(contents, label.trackId)!).galleryOf(label);
  }

  examples(contents: Contents, label: Label, count: number): Segment[] {
    return this.#study(contents, trackOf(contents, label.trackId)!).surestOf(label).slice(0, count);
  }

  split(contents: Contents, label: Label): Proposal | null {
    const track = trackOf(contents, label.trackId)!;
    const grouper = this.#grouperOf(contents, track);
    return grouper ? splitLabel(contents, track, label, grouper) : null;
  }

  regroup(contents: Contents, track: Track, fineness: number): Proposal | null {
    const grouper = this.#grouperOf(contents, track);
    return grouper ? regroupAs(contents, track, identitiesAt(contents, track, grouper, fineness)) : null;
  }

  propose(contents: Contents): Proposal | null {
    const studies = this.#mainStudies(contents, 'voices', 'faces', 'costumes');
    return offer(
      contents,
      studies.flatMap(({ track, beliefs }) => sureMoves(contents, track, beliefs)),
    );
  }

  ask(contents: Contents, skipped: ReadonlySet<string>): Question | null {
    const waiting = this.#mainStudies(contents, 'voices').flatMap(({ segments }) =>
      segments.filter(({ label, checked }) => label === '' && checked).map(({ id }) => `who ${id}`),
    );
    const leads = this.#leadsFor(contents).filter(({ key }) => !skipped.has(key));
    // Speech that a person has just confirmed is given its speaker before they forget it.
    return (leads.find(({ key }) => waiting.includes(key)) ?? leads.at(0))?.pose() ?? null;
  }

  answer(contents: Contents, question: Question, answer: Answer): Change[] {
    return changesFor(contents, question, answer);
  }

  outlook(contents: Contents): Outlook {
    const studies = this.#mainStudies(contents, 'voices', 'faces');
    const segments = studies.flatMap((study) => study.segments);
    const whole = totalSeconds(segments) || 1;
    const wrong = studies.reduce((sum, { beliefs }) => sum + secondsWrong(beliefs), 0);
    return {
      checkedShare: totalSeconds(segments.filter(({ checked }) => checked)) / whole,
      errorLeft: studies.some(({ track }) => this.knows(track)) ? wrong / whole : null,
    };
  }

  /** The best first. */
  #leadsFor(contents: Contents): readonly Lead[] {
    const known = this.#leads.get(contents);
    if (known) return known;
    const [[voices], [faces]] = [this.#mainStudies(contents, 'voices'), this.#mainStudies(contents, 'faces')];
    this.#loud ??= this.#peaks ? loudStretches(this.#peaks) : [];
    const leads = [
      ...[voices, faces].flatMap((study) => (study ? identityLeads(study) : [])),
      ...(voices && faces ? linkLeads(contents, voices, faces) : []),
      ...(voices ? speechLeads(voices.track, voices.segments, this.#loud) : []),
    ]
      .filter(({ gain }) => gain >= WORTH_ASKING)
      .sort((first, second) => second.gain - first.gain);
    this.#leads.set(contents, leads);
    return leads;
  }

  #grouperOf({ tracks }: Contents, { id, role }: Track): Grouper | undefined {
    const ids = [id, ...(NEIGHBOURS[role] ?? []).map((each) => mainTrack(tracks, each)?.id ?? -1)];
    const [own, ...others] = ids.map((each) => this.#evidence.get(each));
    if (own && !this.#groupers.has(ids.join())) this.#groupers.set(ids.join(), new Grouper(own, ...others));
    return this.#groupers.get(ids.join());
  }

  #mainStudies(contents: Contents, ...roles: Role[]): Study[] {
    return roles.flatMap((role) => mainTrack(contents.tracks, role) ?? []).map((track) => this.#study(contents, track));
  }

  #study(contents: Contents, track: Track): Study {
    if (!this.#studies.get(track.id)?.holdsFor(contents)) {
      this.#studies.set(track.id, new Study(contents, track, this.#grouperOf(contents, track)));
    }
    return this.#studies.get(track.id)!;
  }
}
