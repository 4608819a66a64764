import type { Order } from '../../engine/browsing/pages.js';
import { search } from '../../engine/browsing/search.js';
import { thinItems } from '../../engine/browsing/thin-content.js';
import type { ItemHeading, ItemIndex } from '../../engine/index/item-index.js';
import type { ItemContent } from '../../engine/item.js';
import { type Filter, type Restrictions, Selection } from '../../engine/ranking/selection.js';
import { findContents } from '../../store/items.js';
import type { Akin } from '../akin.js';
import { LIMITS } from '../limits.js';
import { checkText } from '../validation.js';
import { type CountedPage, pageOf, type PageRequest } from './paging.js';
import { checkFilter } from './request-checks.js';

export type ItemBody = Omit<ItemContent, 'title'>;
type ItemOrder = 'TITLE' | 'RECENTLY_UPDATED' | 'POPULAR';

export interface BrowseRequest extends PageRequest, Pick<Restrictions, 'visibility'> {
  search?: string | null;
  filter?: Filter | null;
  orderBy?: ItemOrder | null;
}

export function findItem(index: ItemIndex, id: string, isAdmin: boolean): ItemHeading | null {
  const slot = isAdmin ? index.slotOf(id) : index.visibleSlotOf(id);
  return slot === undefined ? null : index.headingOf(slot);
}

/** What the index does not hold of these items, in one statement. An item deleted a moment ago comes back empty. */
export async function readBodies({ store }: Akin, ids: readonly string[]): Promise<ItemBody[]> {
  const bodies = await store.read((models) => findContents(models, [...ids]));
  return ids.map((id) => bodies.get(id) ?? { description: null, attributes: {} });
}

function orderOf(index: ItemIndex, orderBy: ItemOrder | null | undefined, relevance?: Map<number, number>): Order {
  const name = (slot: number): string => index.ids[slot];
  switch (orderBy) {
    case 'TITLE':
      return { rank: () => 0, text: (slot) => index.titles[slot].toLowerCase(), name };
    case 'RECENTLY_UPDATED':
      return { rank: (slot) => index.updatedAt[slot], name };
    case 'POPULAR':
      return { rank: (slot) => Math.max(0, index.popularity.tiers[slot]), name };
    default:
      return { rank: (slot) => relevance?.get(slot) ?? 0, name, drifts: !!relevance };
  }
}

export function browse(index: ItemIndex, request: BrowseRequest, isAdmin: boolean): CountedPage<ItemHeading> {
  const { filter, visibility, orderBy } = request;
  const words = request.search?.trim();
  checkText(words ?? '', LIMITS.wordsLength, ['search']);
  checkFilter(index.settings, filter, isAdmin);
  const selection = new Selection(index, filter ?? {}, { visibility });
  const relevance = words ? search(index, words, selection, visibility !== 'VISIBLE') : undefined;
  const slots = relevance ? [...relevance.keys()] : selection.all();
  const list = `items by ${orderBy ?? (words ? 'relevance' : 'id')}`;
  return pageOf(list, request, slots, orderOf(index, orderBy, relevance), (slot) => index.headingOf(slot));
}

/** The thinnest first. */
export function listThinItems(index: ItemIndex, request: PageRequest): CountedPage<ItemHeading> {
  const thin = thinItems(index);
  const order: Order = { rank: (slot) => -thin.get(slot)!, name: (slot) => index.ids[slot] };
  return pageOf('thin items', request, [...thin.keys()], order, (slot) => index.headingOf(slot));
}
