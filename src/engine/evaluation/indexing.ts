import { Analyzer } from '../analysis/analyzer.js';
import { ItemIndex } from '../index/item-index.js';
import { UNRATED } from '../index/popularity.js';
import type { Item } from '../item.js';
import type { Settings } from '../settings.js';

/** An index of the visible items, analysed afresh, that knows of no rating. */
export async function indexItems(
  settings: Settings,
  batches: AsyncIterable<Item[]> | Iterable<Item[]>,
): Promise<ItemIndex> {
  const index = new ItemIndex(settings);
  const analyzer = new Analyzer(settings, index.vocabulary);
  for await (const items of batches)
    for (const item of items) if (!item.hidden) index.load(item, analyzer.analyse(item), UNRATED);
  Array.from(index.finishLoading());
  return index;
}

export const textbookSettings = (settings: Settings): Settings => ({
  ...settings,
  weighting: 'TEXTBOOK',
  featureSelection: { minItems: 1, maxItems: null, maxTerms: null },
});
