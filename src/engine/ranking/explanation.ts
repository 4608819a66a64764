import type { Preference } from '../feedback.js';
import type { Example, Part, Rule } from '../learners/learner.js';
import { fixed, zeros } from '../numbers.js';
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

/** The distinct keys of the parts, and the total of each. */
function totalsBy<Key>(parts: Part[], keyOf: (part: Part) => Key | null): [keys: Key[], totals: number[]] {
  const places = new Map<Key, number>();
  const keys: Key[] = [];
  const totals = zeros(0);
  let place = 0;
  for (const part of parts) {
    const key = keyOf(part);
    if (key === null) continue;
    // A term's parts mostly come together.
    if (key !== keys[place] && (place = places.get(key) ?? keys.length) === keys.length) {
      places.set(key, keys.push(key) - 1);
      totals.push(0);
    }
    totals[place] += fixed(part.amount);
  }
  return [keys, totals];
}

function largest(totals: number[], sign: number, first: number, breakTie: (a: number, b: number) => number): number[] {
  const best = new Best(first, breakTie);
  for (let at = 0; at < totals.length; at++) best.offer(at, sign * totals[at]);
  return best.ordered();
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
    const [terms, totals] = totalsBy(parts, (part) => part.term);
    return largest(totals, sign, first, (a, b) => index.counts.compareTerms(terms[a], terms[b])).map((at) => ({
      term: terms[at],
      contribution: totals[at],
      preference: stated.get(terms[at]) ?? null,
    }));
  }

  becauseOf(first: number, sign = 1): ItemContribution[] {
    const [examples, totals] = totalsBy(this.parts, (part) => part.example);
    return largest(totals, sign, first, (a, b) => compareText(examples[a].id, examples[b].id)).map((at) => ({
      example: examples[at],
      contribution: totals[at],
    }));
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
