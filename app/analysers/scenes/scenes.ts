import type { Subject } from '../../teaching/subject.ts';
import { findScenes, judgeWhole } from './find-scenes.ts';
import { sceneModelShape, type SceneModel } from './model.ts';
import { teachScenes } from './teach-scenes.ts';

export const scenes: Subject<SceneModel> = {
  name: 'scenes',
  needs: 'picture',
  learns: 'labels',
  version: 1,
  shape: sceneModelShape,
  teach: teachScenes,
  apply: findScenes,
  applyWhole: judgeWhole,
};
