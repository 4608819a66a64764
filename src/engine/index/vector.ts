import { fixed, withRoom } from '../numbers.js';

/** Weights by term, in no order. */
export interface Vector {
  terms: number[];
  weights: number[];
}

let dense = new Float64Array(0);

export const emptyVector = (): Vector => ({ terms: [], weights: [] });

export const copyVector = ({ terms, weights }: Vector): Vector => ({ terms: terms.slice(), weights: weights.slice() });

/** The dot product of one vector with each of several others. */
export function dots(vector: Vector, others: Vector[]): number[] {
  for (let at = 0; at < vector.terms.length; at++) {
    dense = withRoom(dense, vector.terms[at] + 1);
    dense[vector.terms[at]] = vector.weights[at];
  }
  const products = others.map(({ terms, weights }) => {
    let product = 0;
    for (let at = 0; at < terms.length; at++)
      if (terms[at] < dense.length) product += fixed(dense[terms[at]] * weights[at]);
    return product;
  });
  for (const term of vector.terms) dense[term] = 0;
  return products;
}

export function lengthOf(weights: ArrayLike<number>): number {
  let largest = 0;
  for (let at = 0; at < weights.length; at++) largest = Math.max(largest, Math.abs(weights[at]));
  if (largest === 0) return 0;
  let squares = 0;
  for (let at = 0; at < weights.length; at++) squares += fixed((weights[at] / largest) ** 2 / 64);
  return 8 * largest * Math.sqrt(squares);
}

/** Scaled to length 1; all zeros stay zeros. */
export function unit(weights: number[]): number[] {
  const length = lengthOf(weights) || 1;
  return weights.map((weight) => weight / length);
}
