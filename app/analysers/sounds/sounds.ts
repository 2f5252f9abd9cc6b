import { micros } from '../../annotation/time.ts';
import { Failure } from '../../failure.ts';
import { seeded } from '../../learning/random.ts';
import type { Subject } from '../../teaching/subject.ts';
import { findEvents, judgeWhole } from './find.ts';
import { blocksOf } from './hearing/blocks.ts';
import { prepareLessons } from './lessons/lessons.ts';
import { modelShape, type SoundModel } from './model.ts';
import { learn } from './teach.ts';

/** The share of the teaching time that goes to reading and remixing the examples. */
const PREPARING = 0.4;

export const sounds: Subject<SoundModel> = {
  name: 'sounds',
  needs: 'sound',
  learns: 'labels',
  version: 1,
  shape: modelShape,

  async teach(sources, { seed, progress, speech }) {
    const random = seeded(seed);
    const lessons = await prepareLessons(sources, await speech!(), random, (share) => progress(PREPARING * share));
    const { parameters, report } = learn(lessons, random, (share) => progress(PREPARING + (1 - PREPARING) * share));
    return { parameters, report };
  },

  async apply(model, material, progress) {
    const events = await findEvents(model, blocksOf(material.sound(), progress));
    // The last step may reach past the end.
    const segments = events.map((event) => ({ ...event, end: micros(Math.min(event.end, material.duration)) }));
    return { segments: segments.filter(({ begin, end }) => begin < end) };
  },

  async applyWhole(model, material) {
    const verdict = await judgeWhole(model, blocksOf(material.sound()));
    if (!verdict) throw new Failure(`${material.name} has no sound.`);
    return verdict;
  },
};
