import { dot, type Vector } from '../index/vector.js';
import type { Example, Part, Taste } from './learner.js';

/** The taste for items like one item, stored or not: the match is their cosine. */
export function likeness(vector: Vector, example: Example | null, exact: boolean): Taste {
  let weightOf: Map<number, number> | undefined;
  return {
    probe: vector,
    exact,
    match: (item) => dot(vector, item),
    parts({ terms, weights }) {
      const own = (weightOf ??= new Map(vector.terms.map((term, at) => [term, vector.weights[at]])));
      const parts: Part[] = [];
      terms.forEach((term, at) => own.has(term) && parts.push({ term, example, amount: own.get(term)! * weights[at] }));
      return parts;
    },
  };
}
