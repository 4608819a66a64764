import { dots, type Vector } from '../../index/vector.js';
import { meanOf } from '../estimate.js';

/** The mean of 1 - cosine over the pairs of a list's items; 0 for a list with no pair. */
export const diversity = (listed: Vector[]): number =>
  meanOf(listed.flatMap((vector, at) => dots(vector, listed.slice(0, at)).map((cosine) => Math.max(0, 1 - cosine))));
