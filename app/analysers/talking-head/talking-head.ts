import { Failure } from '../../failure.ts';
import type { Subject } from '../../teaching/subject.ts';
import { headModelShape, type HeadModel } from './model.ts';
import { teachHead } from './teach-head.ts';

const labelNothing = (): Promise<never> =>
  Promise.reject(new Failure('A talking head labels nothing: give it timed words with `castline speak`.'));

export const talkingHead: Subject<HeadModel> = {
  name: 'talking-head',
  needs: 'picture',
  learns: 'labels',
  version: 1,
  shape: headModelShape,
  teach: teachHead,
  apply: labelNothing,
  applyWhole: labelNothing,
};
