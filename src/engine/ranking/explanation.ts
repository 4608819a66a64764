import type { Preference } from '../feedback.js';
import type { Example, Part, Rule } from '../learners/learner.js';
import { fixed } from '../numbers.js';
import { Best, compareText } from '../order.js';
import type { Recommendation } from './recommendation.js';

export interface TermContribution {
  term: number;
  contribution: number;
  preference: Preference | null;
}

export interface ItemContribution {
  example: Example;
  contribution: number;
}

function totalsBy<Key>(parts: Part[], keyOf: (part: Part) => Key | null): Map<Key, number> {
  const totals = new Map<Key, number>();
  for (const part of parts) {
    const key = keyOf(part);
    if (key !== null) totals.set(key, (totals.get(key) ?? 0) + fixed(part.amount));
  }
  return totals;
}

/** The parts of a match, grouped by term and by rated item. A shorter list is the start of a longer one. */
export class Explanation {
  private computed?: Part[];

  constructor(readonly recommendation: Recommendation) {}

  get parts(): Part[] {
    const { basis, vector, match } = this.recommendation;
    return (this.computed ??= match === 0 ? [] : basis.taste!.parts(vector, match));
  }

  /** Largest first, or with a `sign` of -1, most negative first. */
  terms(first: number, parts = this.parts, sign = 1): TermContribution[] {
    const { index, stated } = this.recommendation.basis;
    const totals = totalsBy(parts, (part) => part.term);
    const best = new Best(first, index.counts.compareTerms);
    totals.forEach((total, term) => best.offer(term, sign * total));
    return best
      .ordered()
      .map((term) => ({ term, contribution: totals.get(term)!, preference: stated.get(term) ?? null }));
  }

  becauseOf(first: number, sign = 1): ItemContribution[] {
    const totals = totalsBy(this.parts, (part) => part.example);
    const examples = [...totals.keys()];
    const best = new Best(first, (a, b) => compareText(examples[a].id, examples[b].id));
    examples.forEach((example, at) => best.offer(at, sign * totals.get(example)!));
    return best.ordered().map((at) => ({ example: examples[at], contribution: totals.get(examples[at])! }));
  }

  /** The parts that came from these examples; null stands for what the user stated. */
  partsFrom(examples: (Example | null)[]): Part[] {
    return this.parts.filter(({ example }) => examples.includes(example));
  }

  rules(): Rule[] {
    const { basis, vector } = this.recommendation;
    return basis.taste?.rules?.(vector) ?? [];
  }
}
