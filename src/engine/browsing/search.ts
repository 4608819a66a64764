import { termsOfValue, wordsOf } from '../analysis/named-terms.js';
import type { ItemIndex } from '../index/item-index.js';
import { fixed } from '../numbers.js';
import { hasAnyTerm } from '../ranking/conditions.js';
import type { Selection } from '../ranking/selection.js';

/** Words beyond these are ignored: each costs a pass over its terms' items. */
const MOST_WORDS = 12;
/** A word that only begins a term counts for less than one that is the term. */
const PREFIX_WORTH = 0.3;
/** Above any relevance that terms can give. */
const WORTH = { id: 4000, title: 3000, titleStart: 2000, inTitle: 1000 };

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The terms that satisfy one word, each with its worth; null for a stop word, which asks for nothing. */
function termsForWord(
  index: ItemIndex,
  word: string,
  isLast: boolean,
  isPublic: boolean[],
): Map<number, number> | null {
  const { vocabulary, settings } = index;
  const found = new Map<number, number>();
  const kinds = vocabulary.fieldNames.map((name) => settings.fields.find((field) => field.name === name)?.kind);
  const inLabel = new RegExp(`(?<![\\p{L}\\p{N}])${escaped(word)}${isLast ? '' : '(?![\\p{L}\\p{N}])'}`, 'iu');
  for (let spelling = 0; spelling < vocabulary.textOf.length; spelling++) {
    const term = vocabulary.termOf[spelling];
    const field = vocabulary.fieldOf[term];
    if (!isPublic[field]) continue;
    if (kinds[field] === 'LABELS' && inLabel.test(vocabulary.textOf[spelling])) found.set(term, 1);
    else if (kinds[field] === 'TEXT' && isLast && vocabulary.textOf[spelling].startsWith(word))
      found.set(term, PREFIX_WORTH);
  }
  let isStopWord = true;
  for (const { name, kind } of settings.fields.slice(1)) {
    if (kind !== 'TEXT' || isPublic[vocabulary.fieldNames.indexOf(name)] === false) continue;
    for (const { token } of termsOfValue(settings, name, word)) {
      isStopWord = false;
      const term = vocabulary.find(name, token);
      if (term !== undefined) found.set(term, 1);
    }
  }
  return isStopWord ? null : found;
}

/** Adds each visible item's best weight among a word's terms to its relevance. */
function addRelevance(index: ItemIndex, worths: Map<number, number>, relevance: Map<number, number>): void {
  const { members, counts, start, size } = index.counts.postings;
  const { scheme, rarity, scales } = index.weights;
  for (const [term, worth] of worths) {
    const scale = scales[index.vocabulary.fieldOf[term]];
    for (let at = start[term], end = at + size[term]; at < end; at++) {
      const before = relevance.get(members[at]);
      if (before === undefined) continue;
      relevance.set(
        members[at],
        before + fixed(worth * scheme.tf[counts[at]] * rarity.factor(term) * scale[members[at]]),
      );
    }
  }
}

/** The selected items that have all the words, or whose title holds the text, or whose id is it, with their relevance. */
export function search(index: ItemIndex, text: string, selection: Selection, withHidden: boolean): Map<number, number> {
  const words = wordsOf(text).slice(0, MOST_WORDS);
  const isPublic = index.vocabulary.fieldNames.map((name) =>
    index.settings.fields.some((field) => field.name === name && !field.private),
  );
  const wanted = words
    .map((word, at) => termsForWord(index, word, at === words.length - 1, isPublic))
    .filter((terms) => terms !== null);
  const tests = wanted.map((terms) => hasAnyTerm(index, [...terms.keys()], withHidden));
  const phrase = text.trim();
  const inTitle = new RegExp(escaped(phrase), 'i');
  const endsInLetter = /[\p{L}\p{N}]$/u;

  const relevance = new Map<number, number>();
  for (const slot of selection.all()) {
    const title = index.titles[slot];
    const at = title.search(inTitle);
    if (index.ids[slot] === phrase) relevance.set(slot, WORTH.id);
    else if (at === 0) relevance.set(slot, title.length === phrase.length ? WORTH.title : WORTH.titleStart);
    else if (at > 0 && !endsInLetter.test(title[at - 1])) relevance.set(slot, WORTH.inTitle);
    else if (tests.length > 0 && tests.every((has) => has(slot))) relevance.set(slot, 0);
  }
  for (const worths of wanted) addRelevance(index, worths, relevance);
  return relevance;
}
