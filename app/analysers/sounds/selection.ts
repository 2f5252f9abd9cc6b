import { selectByBoosting } from '../../learning/boosting.ts';
import { anyOf, type Random } from '../../learning/random.ts';
import { fitStandard, standardise, type Standard } from '../../learning/standardise.ts';
import { joinRows, pickColumns, pickRows, type Rows } from '../../signal/rows.ts';
import { allFeatures, chosenFeatures } from './hearing/features.ts';
import type { Heard } from './hearing/hear.ts';
import type { Take } from './lessons/takes.ts';
import { UNKNOWN } from './lessons/excerpts.ts';

const CHOSEN_FEATURES = 128;
/** About how many steps boosting sees. Neighbouring steps are much alike. */
const SAMPLED_STEPS = 2000;
/** Standard deviations beyond which a feature says no more. */
const LIMIT = 4;

/** The features that tell these sounds apart, with their means and scales. */
export interface Selection extends Standard {
  /** Columns of `allFeatures`, in rising order. */
  readonly features: readonly number[];
}

export function selectFeatures(takes: readonly Take[], random: Random): Selection {
  const length = Math.ceil(SAMPLED_STEPS / takes.length);
  const samples = takes.map(({ heard, truth }) => {
    const known = [...truth.keys()].filter((step) => truth[step] !== UNKNOWN);
    const steps = known.length > 0 ? Array.from({ length }, () => anyOf(known, random)) : [];
    return { rows: pickRows(allFeatures(heard.measures), steps), kinds: steps.map((step) => truth[step]) };
  });
  const rows = joinRows(samples.map((sample) => sample.rows));
  const kinds = samples.flatMap((sample) => sample.kinds);
  const features = selectByBoosting(rows, kinds, CHOSEN_FEATURES).sort((first, second) => first - second);
  return { features, ...fitStandard(pickColumns(rows, features)) };
}

export function selected(selection: Selection, { measures }: Heard): Rows {
  return standardise(selection, chosenFeatures(measures, selection.features), LIMIT);
}
