import type { Vector } from '../index/vector.js';
import { fixed } from '../numbers.js';
import type { Example, Taste } from './learner.js';

/** The taste for items like one item, stored or not: the match is their cosine. */
export function likeness(vector: Vector, example: Example | null, exact: boolean): Taste {
  const weightOf = new Map(vector.terms.map((term, at) => [term, vector.weights[at]]));
  return {
    probe: vector,
    exact,
    match({ terms, weights }) {
      let cosine = 0;
      for (let at = 0; at < terms.length; at++) cosine += fixed((weightOf.get(terms[at]) ?? 0) * weights[at]);
      return cosine;
    },
    parts: ({ terms, weights }) =>
      terms.flatMap((term, at) =>
        weightOf.has(term) ? [{ term, example, amount: weightOf.get(term)! * weights[at] }] : [],
      ),
  };
}
