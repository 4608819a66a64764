/** The share of the rankable items that are on any list. It grows with the number of lists, so it has no interval. */
export const coverage = (lists: string[][], rankableCount: number): number =>
  rankableCount && new Set(lists.flat()).size / rankableCount;
