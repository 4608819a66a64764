import type { ItemIndex } from '../index/item-index.js';
import { emptyVector, type Vector } from '../index/vector.js';
import { fixed } from '../numbers.js';
import type { Example, Part } from './learner.js';

const END = -1;

/**
 * The weights of one user's examples, by term: a small inverted index that fits the processor's cache. Each term has a
 * column number. Its entries start at `first[column]` and follow `next`, in the order of the examples, until END.
 */
export class ExampleTable {
  /** By column. */
  readonly terms: number[] = [];
  readonly first: number[] = [];
  /** By entry. */
  readonly next: Int32Array;
  readonly exampleAt: Int32Array;
  readonly weightAt: Float64Array;

  /** A hash table from term to column + 1; three times as quick as a Map. */
  private readonly buckets: Int32Array;
  private readonly shift: number;

  constructor(
    readonly examples: Example[],
    index: ItemIndex,
  ) {
    const size = examples.reduce((total, { slot }) => total + index.counts.rows.size[slot], 1);
    this.shift = Math.clz32(size) - 1;
    const buckets = 2 ** (32 - this.shift);
    // One allocation, as each costs more than filling it.
    const memory = new ArrayBuffer(16 * size + 4 * buckets);
    this.weightAt = new Float64Array(memory, 0, size);
    this.next = new Int32Array(memory, 8 * size, size);
    this.exampleAt = new Int32Array(memory, 12 * size, size);
    this.buckets = new Int32Array(memory, 16 * size, buckets);

    const vector = emptyVector();
    for (let example = examples.length - 1, entry = 0; example >= 0; example--) {
      const { terms, weights } = index.weights.vectorOf(examples[example].slot, vector);
      for (let at = 0; at < terms.length; at++, entry++) {
        const bucket = this.bucketOf(terms[at]);
        if (this.buckets[bucket] === 0) {
          this.buckets[bucket] = this.terms.push(terms[at]);
          this.first.push(END);
        }
        const column = this.buckets[bucket] - 1;
        this.next[entry] = this.first[column];
        this.first[column] = entry;
        this.exampleAt[entry] = example;
        this.weightAt[entry] = weights[at];
      }
    }
  }

  /** -1 for a term that no example has. */
  columnOf(term: number): number {
    return this.buckets[this.bucketOf(term)] - 1;
  }

  /** For each column, the sum of its weights times a number for each example. */
  combine(perExample: number[]): number[] {
    const { next, exampleAt, weightAt } = this;
    return this.first.map((first) => {
      let total = 0;
      for (let entry = first; entry !== END; entry = next[entry])
        total += perExample[exampleAt[entry]] * weightAt[entry];
      return total;
    });
  }

  /** For each column, the sum of a number for each example that has the term. */
  count(perExample: number[]): number[] {
    return this.first.map((first) => {
      let total = 0;
      for (let entry = first; entry !== END; entry = this.next[entry]) total += perExample[this.exampleAt[entry]];
      return total;
    });
  }

  examplesIn(column: number): number[] {
    const examples = [];
    for (let entry = this.first[column]; entry !== END; entry = this.next[entry]) examples.push(this.exampleAt[entry]);
    return examples;
  }

  /** The dot product of an item and a number for each column. */
  dot({ terms, weights }: Vector, perColumn: number[]): number {
    let total = 0;
    for (let at = 0; at < terms.length; at++) {
      const column = this.columnOf(terms[at]);
      if (column >= 0) total += fixed(perColumn[column] * weights[at]);
    }
    return total;
  }

  /** Fills `into` with the item's cosine to each of the first examples. */
  cosines({ terms, weights }: Vector, into: Float64Array): Float64Array {
    const { first, next, exampleAt, weightAt } = this;
    const count = into.length;
    for (let example = 0; example < count; example++) into[example] = 0;
    for (let at = 0; at < terms.length; at++) {
      const column = this.columnOf(terms[at]);
      if (column < 0) continue;
      for (let entry = first[column]; entry !== END && exampleAt[entry] < count; entry = next[entry])
        into[exampleAt[entry]] += fixed(weightAt[entry] * weights[at]);
    }
    return into;
  }

  /**
   * One part for each term that the item shares with an example: the product of their weights, times `rate`. A
   * learner explains itself by saying what that rate is.
   */
  parts({ terms, weights }: Vector, rate: (example: number, column: number) => number): Part[] {
    const { first, next, exampleAt, weightAt } = this;
    const parts: Part[] = [];
    for (let at = 0; at < terms.length; at++) {
      const column = this.columnOf(terms[at]);
      if (column < 0) continue;
      for (let entry = first[column]; entry !== END; entry = next[entry]) {
        const amount = rate(exampleAt[entry], column) * weightAt[entry] * weights[at];
        if (amount !== 0) parts.push({ term: terms[at], example: this.examples[exampleAt[entry]], amount });
      }
    }
    return parts;
  }

  private bucketOf(term: number): number {
    const { buckets, terms } = this;
    let bucket = Math.imul(term, 0x9e3779b1) >>> this.shift;
    while (buckets[bucket] !== 0 && terms[buckets[bucket] - 1] !== term) bucket = (bucket + 1) & (buckets.length - 1);
    return bucket;
  }
}
