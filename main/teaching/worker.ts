import type { Progress } from '#app/analysers/inputs.ts';
import type { Trajectories } from '#app/analysers/talking-head/comparison.ts';
import type { HeadModel } from '#app/analysers/talking-head/model.ts';
import type { Media } from '#app/annotation/recording.ts';
import { span } from '#app/annotation/time.ts';
import { Failure } from '#app/failure.ts';
import type { Card } from '#app/teaching/card.ts';
import type { Offer } from '#app/teaching/propose.ts';
import type { Activity, Survey } from '#app/teaching/requests.ts';
import { AXES, type Affect, type Found } from '#app/teaching/subject.ts';
import { readTextFile } from '../exchange/read-index.ts';
import { serve } from '../jobs/serve.ts';
import { throttled } from '../jobs/throttled.ts';
import { withProject } from '../store/project.ts';
import { writeSideBySide } from '../talking-head/side-by-side.ts';
import { speak, type Speech } from '../talking-head/speech.ts';
import { openMaterial, type Place } from './material.ts';
import { modelText, MOST_MODEL_MEGABYTES, readModel, type TaughtModel } from './model-file.ts';
import { survey } from './project-lesson.ts';
import { teach, type TeachRequest } from './teach.ts';

/** A model as other processes hold it. Only a worker reads its text. */
export interface HeldModel {
  readonly card: Card;
  readonly text: string;
}

export type News = Activity | { readonly warning: string };

/** What a model made of one file. Of a whole file, that is one segment, and for affect its values. */
export interface Applied extends Pick<Found, 'curves'> {
  readonly media: Media;
  readonly segments: readonly Offer[];
  readonly phones?: readonly Offer[];
  readonly affect?: Affect;
}

let model: TaughtModel | undefined;

function heldHead(): HeadModel {
  const { card, parameters } = model!;
  if (card.report.kind === 'motion') return parameters as HeadModel;
  throw new Failure(`Speaking needs a talking head, and this is a model of ${card.subject}.`);
}

function speaking(tell: (news: News) => void): Progress {
  const tellAtTimes = throttled(tell);
  return (share) => tellAtTimes({ name: 'Making the video', share });
}

const handlers = {
  survey: ({ path, track }: { path: string; track: string }): Survey =>
    withProject(path, (project) => survey(project, track)),

  async teach(request: TeachRequest, tell: (news: News) => void): Promise<HeldModel> {
    const text = modelText(await teach(request, throttled(tell), (warning) => tell({ warning })));
    // Nothing is handed out that could not be opened again.
    return { card: (await readModel(text, 'The new model')).card, text };
  },

  async open(path: string): Promise<HeldModel> {
    const { text } = await readTextFile(path, MOST_MODEL_MEGABYTES, 'is not a model that Castline was taught');
    return { card: (await readModel(text, path)).card, text };
  },

  async hold(text: string): Promise<void> {
    model = await readModel(text, 'The model');
  },

  /** Uses the model that is held. */
  async apply({ place, whole }: { place: Place; whole: boolean }, tell: (news: News) => void): Promise<Applied> {
    const { subject, parameters } = model!;
    const needs = place.wishes?.use === 'lips' ? 'picture' : subject.needs;
    const { media, ...material } = await openMaterial(place, needs, (warning) => tell({ warning }));
    const share = (value: number | null): number | null => value && Math.min(1, Math.max(0, value));
    if (whole) {
      const { label, confidence, affect, warning } = await subject.applyWhole(parameters, material, place.wishes);
      if (warning) tell({ warning });
      const note = affect && AXES.map((axis) => `${axis} ${affect[axis].toFixed(3)}`).join(', ');
      return {
        media,
        segments: [{ ...span(0, media.duration), label, confidence: share(confidence), ...(note && { note }) }],
        affect,
      };
    }
    const tellAtTimes = throttled(tell);
    const found = await subject.apply(
      parameters,
      material,
      (done) => tellAtTimes({ name: 'Applying', share: done }),
      place.wishes,
    );
    found.notes?.forEach((warning) => tell({ warning }));
    const offers = (all: Found['segments']): Offer[] =>
      all
        .filter(({ begin }) => begin < media.duration)
        .map(({ begin, end, label, confidence }) => ({
          ...span(begin, Math.min(end, media.duration)),
          label,
          confidence: share(Number(confidence.toFixed(3))),
        }));
    return {
      media,
      segments: offers(found.segments),
      phones: found.phones && offers(found.phones),
      curves: found.curves,
    };
  },

  speak: (speech: Speech, tell: (news: News) => void): Promise<void> => speak(heldHead(), speech, speaking(tell)),

  compare: ({ speech, media }: { speech: Speech; media: Media }, tell: (news: News) => void): Promise<Trajectories> =>
    writeSideBySide(heldHead(), speech, media, speaking(tell)),
};

export type TeachingWorker = typeof handlers;

serve(handlers);
