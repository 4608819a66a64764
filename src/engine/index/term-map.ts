import { fixed, withRoom } from '../numbers.js';
import type { Vector } from './vector.js';

interface Loan {
  places: Int32Array;
  owner: TermMap | null;
}

/** A list blends this many tastes at most, so none of them has to give its array back while the list is made. */
const loans: Loan[] = Array.from({ length: 4 }, () => ({ places: new Int32Array(0), owner: null }));
let nextLoan = 0;

/**
 * Numbers a few terms from 0. Looking one up is a read of an array as long as the vocabulary: no hashing, and no branch
 * to mispredict. Such an array is too large to make for each request, so it is borrowed, and filled again if lost.
 */
export class TermMap {
  private loan?: Loan;

  constructor(
    private readonly termCount: number,
    readonly terms: number[] = [],
  ) {}

  /** By term: its number + 1, or 0. Good until another map is used. Whoever adds to `terms` sets it too. */
  get places(): Int32Array {
    if (this.loan?.owner === this) return this.loan.places;
    const loan = (this.loan = loans[nextLoan++ % loans.length]);
    for (const term of loan.owner?.terms ?? []) loan.places[term] = 0;
    loan.owner = this;
    const places = (loan.places = withRoom(loan.places, this.termCount));
    for (let at = 0; at < this.terms.length; at++) places[this.terms[at]] = at + 1;
    return places;
  }

  /** The dot product of an item and a number for each of these terms. */
  dot({ terms, weights }: Vector, values: number[]): number {
    if (values.length === 0) return 0;
    const { places } = this;
    let total = 0;
    for (let at = 0; at < terms.length; at++) {
      const place = places[terms[at]];
      const found = (0 - place) >>> 31;
      total += fixed(found * values[place - found] * weights[at]);
    }
    return total;
  }
}
