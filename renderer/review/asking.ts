import type { BoxKey } from '#app/annotation/box.ts';
import { trackOf, type Contents } from '#app/annotation/contents.ts';
import { nameFor } from '#app/annotation/label-edits.ts';
import type { Segment } from '#app/annotation/segment.ts';
import { lengthOf, toSeconds, type Span } from '#app/annotation/time.ts';
import type { Label } from '#app/annotation/track.ts';
import { isFromPicture } from '#app/teaching/proposals.ts';
import { audition } from '../editing/navigation.ts';
import { select, useWorkspace } from '../editing/workspace.ts';
import { playAside, present, stopPlaying } from './playing.ts';
import { useReview, type ReviewState } from './review-state.ts';

/** A question as it is put to the user. */
export interface Wording {
  readonly title: string;
  readonly sample: { readonly caption: string; readonly of: Span | Segment | undefined };
  /** `elsewhere` is for one from another recording. */
  readonly example: {
    readonly caption: string;
    readonly of: Span | Segment;
    /** The voice that it is an example of. */
    readonly voice?: Label | undefined;
    readonly elsewhere?: { readonly recordingId: string; readonly view: BoxKey | null };
  } | null;
  /** Whether it is the whole picture that is asked about. */
  readonly isSeen?: boolean;
  readonly yes: string;
  readonly no: string;
}

export function wordingOf(question: NonNullable<ReviewState['question']>, contents: Contents): Wording {
  const called = ({ trackId, text }: Label): string => {
    const name = nameFor(contents, trackId, text);
    return name === text ? text : `${text} (${name})`;
  };
  const plain = { yes: 'Yes', no: 'No' };
  switch (question.kind) {
    case 'same': {
      const { label, other, sample, example } = question;
      const title = trackOf(contents, label.trackId)?.role === 'costumes' ? 'Same outfit?' : 'Same person?';
      return {
        title,
        sample: { caption: called(label), of: sample },
        example: { caption: called(other), of: example },
        ...plain,
      };
    }
    case 'who': {
      const [{ sample }, [likeliest]] = [question, question.candidates];
      return {
        title: trackOf(contents, sample.trackId)?.role === 'voices' ? 'Who speaks here?' : 'Who is this?',
        sample: { caption: sample.label ? `now ${sample.label}` : 'no label yet', of: sample },
        example: likeliest?.example
          ? {
              caption: called(likeliest.label),
              of: likeliest.example,
              voice: likeliest.example.boxes ? undefined : likeliest.label,
            }
          : null,
        yes: likeliest?.label.text ?? 'Yes',
        no: 'Someone new',
      };
    }
    case 'link': {
      const { voice, face, sample, example } = question;
      return {
        title: 'Is this their voice?',
        sample: { caption: voice.text, of: sample },
        example: { caption: called(face), of: example },
        ...plain,
      };
    }
    case 'speech':
      return {
        title: 'Did we miss speech here?',
        sample: { caption: 'no voice is marked', of: question.sample },
        example: null,
        ...plain,
      };
    case 'taught': {
      const { sample, example } = question;
      const sureness = sample.confidence === null ? '' : `, ${Math.round(100 * sample.confidence)}% sure`;
      return {
        title: `Is this “${sample.label}”?`,
        sample: { caption: `${toSeconds(lengthOf(sample)).toFixed(1)} s${sureness}`, of: sample },
        example: example ? { caption: example.label, of: example } : null,
        isSeen: isFromPicture(sample),
        yes: 'Yes',
        no: 'Nothing here',
      };
    }
    case 'known': {
      const { labelId, name, example } = question;
      const label = contents.labels.find(({ id }) => id === labelId)!;
      const sample = { caption: called(label), of: useReview.getState().reviewer?.examples(contents, label, 1)[0] };
      return {
        title: `Is this ${name}?`,
        sample,
        example: { caption: `${name} in ${example.recordingId}`, of: example, elsewhere: example },
        ...plain,
      };
    }
  }
}

function current(): Wording | null {
  const { question } = useReview.getState();
  return question && wordingOf(question, useWorkspace.getState().contents);
}

function isHeard({ of, elsewhere }: NonNullable<Wording['example']>): boolean {
  return elsewhere ? !elsewhere.view : !('boxes' in of && of.boxes);
}

export function presentExample(): void {
  const [example, { recording }] = [current()?.example, useWorkspace.getState()];
  if (!example || !recording?.media) return;
  if (current()?.isSeen) present(example.of);
  else if (isHeard(example)) void playAside(example.elsewhere?.recordingId ?? recording.id, example.of);
  else if (!example.elsewhere) present(example.of);
}

/** Shows or plays what is asked about, and then a voice's example. A segment is selected, so that digits label it. */
export function presentQuestion(): void {
  const { sample, example } = current() ?? {};
  if (!sample?.of) return;
  stopPlaying();
  const kind = useReview.getState().question?.kind;
  select('id' in sample.of && (kind === 'who' || kind === 'taught') ? [sample.of] : []);
  // An answer vouches for all of a proposal, so all of it is played.
  if (kind === 'taught') return audition(sample.of as Segment);
  present(sample.of, example && isHeard(example) ? presentExample : undefined);
}
