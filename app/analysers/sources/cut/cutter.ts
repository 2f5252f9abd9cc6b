import { minimumCut, type GridGraph } from '../../../learning/grid-cut.ts';
import { extentOf, type Size } from '../../faces/areas.ts';
import type { CutGroup } from '../cut-group.ts';
import { viewOf, type GroupPlan } from '../markings.ts';
import { workingSize, type Scene } from '../scene.ts';
import { paint } from './brush.ts';
import { coherenceOf } from './coherence.ts';
import { FrameFeed } from './frame-feed.ts';
import { graphOf } from './graph.ts';
import { loudnessAt } from './loudness.ts';
import { regionalOdds } from './regional.ts';
import { placeSeeds } from './seeds.ts';
import { claimedArea, claimsOf, faded, territoryOf } from './territory.ts';
import { tidied } from './tidy.ts';
import { onPicture, volumeOf } from './volume.ts';

/** Pixels in a frame as it is cut. A face in a wide shot is then some fifteen across. */
const CUT_AREA = 24_000;

/** For measuring the method against itself and against others. */
export interface Trial {
  readonly withoutAudioVisualTerm?: boolean;
  readonly onGraph?: (graph: GridGraph) => void;
}

/** Cuts the marked sources out of groups of frames: in any order, and fastest one after another. */
export class Cutter implements AsyncDisposable {
  readonly size: Size;
  readonly #scene: Scene;
  readonly #feed: FrameFeed;
  readonly #trial: Trial;

  constructor(scene: Scene, trial: Trial = {}) {
    this.size = workingSize(scene.picture, CUT_AREA, 2);
    this.#scene = scene;
    this.#feed = new FrameFeed(scene.picture, this.size);
    this.#trial = trial;
  }

  async cut(plan: GroupPlan): Promise<CutGroup> {
    const stills = await this.#feed.read(viewOf(plan.group));
    const claims = claimsOf(
      plan,
      stills.map(({ begin }) => begin),
      this.size,
    );
    const area = claimedArea(claims.flat(), this.size);
    if (extentOf(area) === 0) return { ...this.size, frames: [] };
    // A frame without a claim on each side of those with one lets motion be seen there, and ends their mask.
    const first = Math.max(0, claims.findIndex(({ length }) => length) - 1);
    const last = claims.findLastIndex(({ length }) => length) + 2;

    const volume = volumeOf(stills.slice(first, last), area);
    const territory = territoryOf(volume, claims.slice(first, last));
    const loudness = await loudnessAt(this.#scene, volume.times);
    const coherence = coherenceOf(volume, loudness, territory.focus);
    const seeds = placeSeeds(volume, territory, coherence, loudness);
    for (const stroke of plan.strokes) {
      const painted = await this.#feed.at(stroke.time);
      if (painted) paint(volume, seeds, stroke, painted);
    }
    const odds = regionalOdds(volume, territory, seeds);
    const graph = graphOf(volume, odds, seeds, this.#trial.withoutAudioVisualTerm ? null : coherence);
    this.#trial.onGraph?.(graph);
    const mask = tidied(volume, minimumCut(graph).sides, seeds, territory);

    const map = faded(coherence, territory);
    const frames = volume.times.map((begin, layer) => ({
      begin,
      mask: onPicture(volume, mask, layer),
      coherence: onPicture(volume, map, layer),
    }));
    return { ...this.size, frames };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#feed[Symbol.asyncDispose]();
  }
}
