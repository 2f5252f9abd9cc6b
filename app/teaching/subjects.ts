import type { Subject } from './subject.ts';

/** By name. Each is loaded when it is needed, as in `sounds: async () => (await import('…')).sounds`. */
export const SUBJECTS: Readonly<Record<string, () => Promise<Subject>>> = {
  scenes: async () => (await import('../analysers/scenes/scenes.ts')).scenes,
  affect: async () => (await import('../analysers/affect/affect.ts')).affect,
  sounds: async () => (await import('../analysers/sounds/sounds.ts')).sounds,
  words: async () => (await import('../analysers/words/words.ts')).words,
  'talking-head': async () => (await import('../analysers/talking-head/talking-head.ts')).talkingHead,
};
