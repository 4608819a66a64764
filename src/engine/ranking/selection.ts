import { FREE, HIDDEN, type ItemIndex, VISIBLE } from '../index/item-index.js';
import { type Condition, passesAll, postingCount, testsOf } from './conditions.js';

export interface Filter {
  ids?: string[] | null;
  /** In place of `ids`, for a caller that ranks among the same items many times. */
  slots?: Set<number> | null;
  excludeIds?: string[] | null;
  where?: Condition[] | null;
}

export interface Restrictions {
  /** Sets of slots to leave out. */
  barred?: Set<number>[];
  isBarred?: (slot: number) => boolean;
  visibility?: 'VISIBLE' | 'HIDDEN' | 'ALL';
}

/** The items that a list may draw on. */
export class Selection {
  readonly has: (slot: number) => boolean;
  /** Whether a filter was given, beyond leaving out a few items. */
  readonly isFiltered: boolean;
  /** Slots among which all the selected ones are, each once; null if nothing narrower than the catalogue is known. */
  private readonly among: Iterable<number> | null = null;

  constructor(
    private readonly index: ItemIndex,
    { ids, slots: prepared, excludeIds, where }: Filter,
    { barred = [], isBarred, visibility = 'VISIBLE' }: Restrictions = {},
  ) {
    const slotsOf = (list: string[]): Set<number> => new Set(list.map((id) => index.slotOf(id) ?? -1));
    const tests = testsOf(index, where ?? []);
    const only = prepared ?? (ids && slotsOf(ids));
    this.isFiltered = tests.length > 0 || !!only;
    if (only) {
      only.delete(-1);
      tests.unshift({ passes: (slot) => only.has(slot) });
      this.among = only;
    } else if (visibility === 'VISIBLE') {
      const required = tests.flatMap(({ requires }) => (requires?.length === 1 ? requires : []));
      const [rarest] = required.sort((a, b) => postingCount(index, [a]) - postingCount(index, [b]));
      if (rarest !== undefined) this.among = index.counts.postings.membersOf(rarest);
    }
    for (const slots of excludeIds ? [...barred, slotsOf(excludeIds)] : barred)
      if (slots.size > 0) tests.push({ passes: (slot) => !slots.has(slot) });
    if (isBarred) tests.push({ passes: (slot) => !isBarred(slot) });
    const { states } = index;
    const state = visibility === 'HIDDEN' ? HIDDEN : VISIBLE;
    this.has = (slot) =>
      (visibility === 'ALL' ? states[slot] !== FREE : states[slot] === state) && passesAll(tests, slot);
  }

  /** The selected slots, or null as soon as there prove to be more than `most`. */
  atMost(most: number): number[] | null {
    const slots: number[] = [];
    if (this.among) {
      for (const slot of this.among) if (this.has(slot) && slots.push(slot) > most) return null;
    } else {
      for (let slot = 0; slot < this.index.ids.length; slot++)
        if (this.has(slot) && slots.push(slot) > most) return null;
    }
    return slots;
  }

  all(): number[] {
    return this.atMost(Infinity)!;
  }
}
