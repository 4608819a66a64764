import { foldLabel } from '../analysis/values.js';
import type { ItemIndex } from '../index/item-index.js';
import { sum } from '../numbers.js';
import { findField } from '../settings.js';

export interface Condition {
  field: string;
  exists?: boolean | null;
  anyOf?: string[] | null;
  allOf?: string[] | null;
  noneOf?: string[] | null;
  min?: number | null;
  max?: number | null;
}

export interface Test {
  passes(this: void, slot: number): boolean;
  /** Where known: terms of which every item that passes has one. */
  requires?: number[];
}

/** Up to this many postings, marking their slots is quicker than searching each candidate's row. */
const MOST_MARKED = 30_000;

export const postingCount = ({ counts }: ItemIndex, terms: number[]): number =>
  sum(terms.map((term) => counts.itemsWith[term]));

/** Hidden items have no postings, so with `withHidden` every row is searched. */
export function hasAnyTerm(index: ItemIndex, terms: number[], withHidden = false): (slot: number) => boolean {
  const { counts } = index;
  if (withHidden || postingCount(index, terms) > MOST_MARKED) {
    if (terms.length === 1) return (slot) => counts.has(slot, terms[0]);
    const wanted = new Set(terms);
    return (slot) => counts.hasAny(slot, wanted);
  }
  const marked = new Int32Array((index.ids.length >> 5) + 1);
  for (const term of terms) for (const slot of counts.postings.membersOf(term)) marked[slot >> 5] |= 1 << slot;
  return (slot) => (marked[slot >> 5] & (1 << slot)) !== 0;
}

function hasAnyValue(index: ItemIndex, field: string, values: string[], withHidden: boolean): Test {
  if (field === 'title') {
    const titles = new Set(values.map(foldLabel));
    return { passes: (slot) => titles.has(foldLabel(index.titles[slot])) };
  }
  if (findField(index.settings, field)?.kind !== 'LABELS') return { passes: index.column(field).hasAnyOf(values) };
  const terms = values.flatMap((value) => index.vocabulary.find(field, foldLabel(value)) ?? []);
  return { passes: hasAnyTerm(index, terms, withHidden), requires: terms };
}

/** The tests that an item must all pass. Each condition's field must be one of the catalogue's. */
export function testsOf(index: ItemIndex, conditions: Condition[], withHidden = false): Test[] {
  return conditions.flatMap(({ field, exists, anyOf, allOf, noneOf, min, max }) => {
    const column = index.column(field);
    const tests: Test[] = [];
    if (exists != null) tests.push({ passes: (slot) => column.exists(slot) === exists });
    if (min != null || max != null) {
      const [low, high] = [min ?? -Infinity, max ?? Infinity];
      const { numbers } = column;
      tests.push({ passes: (slot) => slot < numbers.length && numbers[slot] >= low && numbers[slot] <= high });
    }
    if (allOf?.length === 0) tests.push({ passes: (slot) => column.exists(slot) });
    if (anyOf) tests.push(hasAnyValue(index, field, anyOf, withHidden));
    for (const value of new Set(allOf)) tests.push(hasAnyValue(index, field, [value], withHidden));
    if (noneOf) {
      const { passes } = hasAnyValue(index, field, noneOf, withHidden);
      tests.push({ passes: (slot) => !passes(slot) });
    }
    return tests;
  });
}

export function passesAll(tests: Test[], slot: number): boolean {
  for (const test of tests) if (!test.passes(slot)) return false;
  return true;
}
