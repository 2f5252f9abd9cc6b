import { Failure } from '../../failure.ts';
import type { Found, Material, Subject, Wishes } from '../../teaching/subject.ts';
import type { Progress } from '../inputs.ts';
import { alignTranscript } from './align.ts';
import { hear } from './hearing.ts';
import { modelShape, type WordModel } from './model.ts';
import { STEP } from './passage.ts';
import { readPronunciations } from './pronunciations.ts';
import { readWords } from './read-words.ts';
import { Reader } from './reader.ts';
import { see } from './seeing.ts';
import { teachWords } from './teach-words.ts';

/** The share of the time that goes to finding the mouth. */
const SEEING = 0.6;

/** Building the search takes longer than reading a short file with it. */
const readers = new WeakMap<WordModel, Reader>();

async function apply(model: WordModel, material: Material, progress: Progress, wishes: Wishes = {}): Promise<Found> {
  const { use = 'both', transcript, pronunciations = '' } = wishes;
  if (transcript) {
    const own = new Map([...readPronunciations(model.pronunciations), ...readPronunciations(pronunciations)]);
    return alignTranscript(model.phones, material, transcript, own, progress);
  }
  if (use === 'lips' && !model.lips)
    throw new Failure('This model cannot read lips, as no mouth was seen in most of its examples.');
  const watches = use !== 'audio' && model.lips;
  const mouths = watches ? await see(material, undefined, (share) => progress(SEEING * share)) : null;
  if (use === 'lips' && !mouths) throw new Failure(`${material.name} shows no face that is large enough to read.`);
  const energies = use === 'lips' ? null : await hear(material.sound());
  if (!readers.has(model)) readers.set(model, new Reader(model));
  const steps = Math.ceil(material.duration / STEP);
  const onwards: Progress = (share) => progress(SEEING + (1 - SEEING) * share);
  return {
    segments: readWords(readers.get(model)!, { energies, mouths }, steps, onwards),
    notes: watches && !mouths ? [`No mouth is seen in ${material.name}, so it is read from its sound alone.`] : [],
  };
}

export const words: Subject<WordModel> = {
  name: 'words',
  needs: 'sound',
  learns: 'labels',
  version: 1,
  shape: modelShape,
  teach: teachWords,
  apply,

  async applyWhole(model, material, wishes) {
    const { segments, notes } = await apply(model, material, () => undefined, wishes);
    return {
      warning: notes?.[0],
      label: segments.map(({ label }) => label).join(' '),
      confidence:
        segments.length > 0 ? segments.reduce((least, { confidence }) => Math.min(least, confidence), 1) : null,
    };
  },
};
