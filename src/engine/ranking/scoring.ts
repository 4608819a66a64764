import type { ItemIndex } from '../index/item-index.js';
import type { Vector } from '../index/vector.js';
import type { Taste } from '../learners/learner.js';
import type { Lift } from './lift.js';

/** An item with its match, and what that is multiplied by. */
export interface Scored {
  slot: number;
  vector: Vector;
  match: number;
  popularity: number;
  boost: number;
  diversity: number;
}

export const scoreItems = (index: ItemIndex, taste: Taste | null, lift: Lift, slots: number[]): Scored[] =>
  index.weights.vectorsOf(slots).map((vector, at) => {
    const slot = slots[at];
    const match = taste ? taste.match(vector) : 0;
    const popularity = match === 0 ? lift.knownPopularityOf(slot) : lift.popularityOf(slot, vector.terms);
    return { slot, vector, match, popularity, boost: lift.boostOf(slot), diversity: 1 };
  });

/** A factor above 1 must raise a score, so a negative match is divided by it. */
export const multiplierOf = ({ match }: Scored, factor: number): number => (match < 0 ? 1 / factor : factor);

/** The score, or for an item that matches nothing, its factors alone. */
export const standingOf = (scored: Scored): number =>
  (scored.match || 1) * multiplierOf(scored, scored.popularity * scored.boost * scored.diversity);
