import type { Model } from '../../inputs.ts';
import { startBlazeface } from './blazeface.ts';
import type { Detector } from './detector.ts';
import { startYunet } from './yunet.ts';

const FAMILIES: Readonly<Record<string, (model: Model) => Promise<Detector>>> = {
  yunet: startYunet,
  blazeface: startBlazeface,
};

export function startDetector(model: Model): Promise<Detector> {
  return FAMILIES[model.family](model);
}
