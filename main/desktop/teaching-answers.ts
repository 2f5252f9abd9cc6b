import { dirname, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { analysedSound } from '#app/annotation/analysed-sound.ts';
import { Failure } from '#app/failure.ts';
import type { TeachingRequests } from '#app/teaching/requests.ts';
import { writeExport } from '../exchange/write-export.ts';
import { WorkerChannel } from '../jobs/worker-channel.ts';
import { Delivery } from '../teaching/deliver.ts';
import { Pupil } from '../teaching/pupil.ts';
import type { HeldModel, TeachingWorker } from '../teaching/worker.ts';
import type { Desk } from './desk.ts';
import type { Answers } from './gateway.ts';
import { talkingHeadAnswers } from './talking-head-answers.ts';
import { spawn, TEACHING_WORKER } from './workers.ts';

const MODEL_EXTENSION = 'castmodel';
const MODELS = [{ name: 'Taught models', extensions: [MODEL_EXTENSION] }];

export function teachingAnswers(window: BrowserWindow, desk: Desk): Pick<Answers, keyof TeachingRequests> {
  let held: HeldModel | null = null;
  let working: Pupil | null = null;

  function inHand(): HeldModel {
    if (!held) throw new Failure('Teach or open a model first.');
    return held;
  }

  /** One thing at a time, which ends when its project is closed. */
  async function withPupil<Result>(work: (pupil: Pupil, notes: string[]) => Promise<Result>): Promise<Result> {
    if (working) throw new Failure('A model is at work. Wait for it, or cancel it first.');
    const notes: string[] = [];
    using pupil = new Pupil(spawn, TEACHING_WORKER, {
      progress: (activity) => desk.tell('teaching', activity),
      say: (sentence) => void notes.push(sentence),
    });
    const [{ closing }, stop] = [desk, (): void => pupil.stop()];
    closing.addEventListener('abort', stop);
    working = pupil;
    try {
      return await work(pupil, notes);
    } finally {
      working = null;
      closing.removeEventListener('abort', stop);
      desk.tell('teaching', null);
    }
  }

  return {
    surveyTrack(track) {
      const worker = new WorkerChannel<TeachingWorker>(spawn, TEACHING_WORKER);
      return worker.call('survey', { path: desk.project.path, track }).finally(() => worker.stop());
    },

    teach: (subject, track, pronunciations) =>
      withPupil(async (pupil, notes) => {
        const model = await pupil.teach({ subject, track, pronunciations, examples: desk.project.path });
        held = model ?? held;
        return model && { card: model.card, notes };
      }),

    propose: (recordingIds, track, wishes) =>
      withPupil(async (pupil, notes) => {
        const [model, { project, closing }] = [inHand(), desk];
        const places = recordingIds.map((id) => {
          const media = desk.mediaOf(id);
          return { id, path: media.path, media, wishes, stream: analysedSound(media, project.tracks(id)) };
        });
        const delivery = new Delivery(project, { ...model.card, track });
        const save = async (): Promise<void> => {
          while (desk.loan) await desk.loan;
          if (!closing.aborted) desk.changed(delivery.save());
        };
        for await (const [{ id }, applied] of pupil.apply(model, places, false, (failure) => notes.push(failure))) {
          if (delivery.add(id, applied)) await save();
        }
        await save();
        return { counts: delivery.counts, notes: [...notes, ...delivery.notes] };
      }),

    ...talkingHeadAnswers(window, desk, (work) => withPupil((pupil) => work(pupil, inHand()))),

    cancelTeaching: () => working?.stop(),
    recordingsWithProposals: (track) => (desk.isOpen ? desk.project.recordingsWithProposals(track) : []),

    async saveModel() {
      const { card, text } = inHand();
      const name = `${card.track.replace(/[\\/:*?"<>|]/g, '_')}.${MODEL_EXTENSION}`;
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Save the model',
        defaultPath: join(dirname(desk.project.path), name),
        filters: MODELS,
      });
      if (canceled) return null;
      await writeExport(filePath, text, [desk.project.path]);
      return filePath;
    },

    async openModel() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Open a model',
        properties: ['openFile'],
        filters: [...MODELS, { name: 'All files', extensions: ['*'] }],
      });
      const model = filePaths.length > 0 ? await withPupil((pupil) => pupil.open(filePaths[0])) : null;
      held = model ?? held;
      return model && model.card;
    },
  };
}
