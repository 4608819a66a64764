import type { ItemIndex } from '../index/item-index.js';
import { dot, type Vector } from '../index/vector.js';
import { clamp } from '../numbers.js';
import { type Scored, standingOf } from './scoring.js';

/** At full diversity, an item that is just like a listed one keeps this much of its score, before it counts as a copy. */
const LEAST_KEPT = 0.05;
/** Between these cosines an item goes from being like a listed one to being a copy of it. */
const COPY_FROM = 0.75;
const COPY_AT = 0.95;
/** At the default diversity of 0.25, each listed copy halves a score, up to this many. */
const MOST_COPIES = 4;
const HALVINGS_PER_COPY = 4;
/** An item that matches nothing ranks below any that matches: this is less than the least match times any factor. */
const UNMATCHED = 1e-100;

class Waiting {
  /** Matching items come first, then fallbacks, then items that the taste dislikes. */
  rank = 0.5;
  /** Both are of the first `compared` listed items. */
  nearest = 0;
  copies = 0;
  compared = 0;

  constructor(readonly scored: Scored) {
    this.rerank();
  }

  rerank(): void {
    this.rank = standingOf(this.scored) * (this.scored.match === 0 ? UNMATCHED : 1);
  }
}

/** Moves the entry at `at` down a heap that has the best on top. */
function sink(heap: Waiting[], at: number, index: ItemIndex): void {
  const entry = heap[at];
  for (let child; (child = 2 * at + 1) < heap.length; at = child) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child], index)) child++;
    if (isBefore(entry, heap[child], index)) break;
    heap[at] = heap[child];
  }
  heap[at] = entry;
}

const isBefore = (a: Waiting, b: Waiting, index: ItemIndex): boolean =>
  a.rank > b.rank || (a.rank === b.rank && index.compareIds(a.scored.slot, b.scored.slot) < 0);

/** Compares an entry with listed items until its score falls. False if it has met them all and has not fallen. */
function lower(entry: Waiting, listed: Vector[], diversity: number): boolean {
  const { scored } = entry;
  while (entry.compared < listed.length) {
    const cosine = Math.min(1, dot(scored.vector, listed[entry.compared++]));
    if (cosine <= entry.nearest && (cosine <= COPY_FROM || entry.copies === MOST_COPIES)) continue;
    entry.nearest = Math.max(entry.nearest, cosine);
    entry.copies = Math.min(MOST_COPIES, entry.copies + clamp((cosine - COPY_FROM) / (COPY_AT - COPY_FROM), 0, 1));
    scored.diversity = 1 - (1 - LEAST_KEPT) * diversity * entry.nearest;
    if (entry.copies > 0) scored.diversity *= Math.exp(-Math.LN2 * HALVINGS_PER_COPY * diversity * entry.copies);
    entry.rerank();
    return true;
  }
  return false;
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
): Generator<Scored> {
  const heap = candidates.map((scored) => new Waiting(scored));
  for (let at = (heap.length >> 1) - 1; at >= 0; at--) sink(heap, at, index);
  const listed = unlike.slice();
  for (let next; (next = takeBest(heap, listed, diversity, index));) {
    listed.push(next.vector);
    yield next;
  }
}

function takeBest(heap: Waiting[], listed: Vector[], diversity: number, index: ItemIndex): Scored | undefined {
  if (heap.length === 0) return undefined;
  while (diversity > 0 && lower(heap[0], listed, diversity)) sink(heap, 0, index);
  const { scored } = heap[0];
  const last = heap.pop()!;
  if (heap.length > 0) {
    heap[0] = last;
    sink(heap, 0, index);
  }
  return scored;
}
