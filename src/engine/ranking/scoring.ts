import type { ItemIndex } from '../index/item-index.js';
import { emptyVector } from '../index/vector.js';
import type { Taste } from '../learners/learner.js';
import type { Lift } from './lift.js';

/** An item with its match, and what that is multiplied by. */
export interface Scored {
  slot: number;
  match: number;
  popularity: number;
  boost: number;
  diversity: number;
}

const scratch = emptyVector();

export function scoreItem(index: ItemIndex, taste: Taste | null, lift: Lift, slot: number): Scored {
  const match = taste ? taste.match(index.weights.vectorOf(slot, scratch)) : 0;
  const popularity = match === 0 ? lift.knownPopularityOf(slot) : lift.popularityOf(slot, scratch.terms);
  return { slot, match, popularity, boost: lift.boostOf(slot), diversity: 1 };
}

/** A factor above 1 must raise a score, so a negative match is divided by it. */
export const multiplierOf = ({ match }: Scored, factor: number): number => (match < 0 ? 1 / factor : factor);

/** The score, or for an item that matches nothing, its factors alone. */
export const standingOf = (scored: Scored): number =>
  (scored.match || 1) * multiplierOf(scored, scored.popularity * scored.boost * scored.diversity);

/** Matching items come first, then fallbacks, then items that the taste dislikes. */
export const compareScored =
  (index: ItemIndex) =>
  (a: Scored, b: Scored): number =>
    Math.sign(b.match) - Math.sign(a.match) || standingOf(b) - standingOf(a) || index.compareIds(a.slot, b.slot);
