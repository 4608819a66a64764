import type { ItemIndex } from '../index/item-index.js';
import { dots, type Vector } from '../index/vector.js';
import { compareScored, type Scored } from './scoring.js';

/** At the default diversity of 0.25, each copy of an item that is already listed halves its score. */
const STEEPNESS = 3;
/** Keeps the factor, and its inverse, well within a double's range. */
const MOST_REDUNDANCY = 50;

interface Waiting {
  scored: Scored;
  vector?: Vector;
  /** The sum of its squared cosines with the first `compared` listed items. */
  redundancy: number;
  compared: number;
}

/**
 * Yields the candidates best first, each lowered by its likeness to those before it and to `unlike`. Scores only fall,
 * so a candidate is compared with the list only when it reaches the front, and a short page costs little.
 */
export function* diversify(
  index: ItemIndex,
  candidates: Scored[],
  diversity: number,
  unlike: Vector[] = [],
): Generator<[Scored, Vector]> {
  const compare = compareScored(index);
  // The best is last, where taking it is free.
  const queue = candidates
    .sort((a, b) => compare(b, a))
    .map((scored): Waiting => ({ scored, redundancy: 0, compared: 0 }));
  const listed = unlike.slice();
  for (let next = queue.pop(); next; next = queue.pop()) {
    const vector = (next.vector ??= index.weights.vectorOf(next.scored.slot));
    if (diversity > 0 && next.compared < listed.length) {
      for (const cosine of dots(vector, listed.slice(next.compared))) next.redundancy += cosine * cosine;
      next.compared = listed.length;
      next.scored.diversity = Math.exp(-STEEPNESS * diversity * Math.min(MOST_REDUNDANCY, next.redundancy));
      let at = queue.length;
      for (; at > 0 && compare(queue[at - 1].scored, next.scored) < 0; at--) queue[at] = queue[at - 1];
      queue[at] = next;
      continue;
    }
    listed.push(vector);
    yield [next.scored, vector];
  }
}
