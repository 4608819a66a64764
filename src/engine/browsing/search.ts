import { termsOfValue, wordsOf } from '../analysis/named-terms.js';
import { HIDDEN, type ItemIndex } from '../index/item-index.js';
import { fixed } from '../numbers.js';
import { hasAnyTerm } from '../ranking/conditions.js';
import type { Selection } from '../ranking/selection.js';
import { findField } from '../settings.js';

/** Words beyond these are ignored: each costs a pass over its terms' items. */
const MOST_WORDS = 12;
/** A word that only begins a term counts for less than one that is the term. */
const PREFIX_WORTH = 0.3;
/** Above any relevance that terms can give. */
const WORTH = { id: 4000, title: 3000, titleStart: 2000, inTitle: 1000 };

const WORD_START = String.raw`(?<![\p{L}\p{N}])`;
/** C is not the word C# or C++. */
const WORD_END = String.raw`(?![\p{L}\p{N}#]|\+\+)`;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** How an item can have one word of a search. */
interface Word {
  /** Any one of these terms will do. Each has its worth. */
  terms: Map<number, number>;
  /** Or all the terms of one of these: the word's n-grams in one field. */
  pieces: number[][];
  isStopWord: boolean;
}

/** Whether a search may match a spelling. The vocabulary also keeps those that no item has any longer. */
function searchable(index: ItemIndex, withHidden: boolean): (spelling: number) => boolean {
  const { counts, vocabulary, settings } = index;
  const isPublic = vocabulary.fieldNames.map((name) => findField(settings, name)?.private === false);
  const inHidden = new Set<number>();
  for (let slot = 0; withHidden && slot < index.ids.length; slot++)
    if (index.states[slot] === HIDDEN) for (const spelling of counts.rows.membersOf(slot)) inHidden.add(spelling);
  return (spelling) =>
    isPublic[vocabulary.fieldOf[vocabulary.termOf[spelling]]] &&
    (counts.spellingUses[spelling] > 0 || inHidden.has(spelling));
}

function lookUp(index: ItemIndex, word: string, isLast: boolean, isSearchable: (spelling: number) => boolean): Word {
  const { vocabulary, settings } = index;
  const found: Word = { terms: new Map(), pieces: [], isStopWord: true };
  const kinds = vocabulary.fieldNames.map((name) => findField(settings, name)?.kind);
  const inLabel = new RegExp(`${WORD_START}${escaped(word)}${isLast ? '' : WORD_END}`, 'iu');
  vocabulary.textOf.forEach((text, spelling) => {
    const term = vocabulary.termOf[spelling];
    const kind = kinds[vocabulary.fieldOf[term]];
    const matches = kind === 'LABELS' ? inLabel.test(text) : kind === 'TEXT' && isLast && text.startsWith(word);
    if (matches && isSearchable(spelling)) found.terms.set(term, kind === 'LABELS' ? 1 : PREFIX_WORTH);
  });
  for (const { name, kind, private: isPrivate } of settings.fields.slice(1)) {
    if (kind !== 'TEXT' || isPrivate) continue;
    const terms = termsOfValue(settings, name, word).map(({ token }) => vocabulary.find(name, token));
    found.isStopWord &&= terms.length === 0;
    if (!terms.every((term) => term !== undefined)) continue;
    if (terms.length === 1) found.terms.set(terms[0], 1);
    else if (terms.length > 1) found.pieces.push(terms);
  }
  return found;
}

function hasWord(index: ItemIndex, { terms, pieces }: Word, withHidden: boolean): (slot: number) => boolean {
  const hasWhole = hasAnyTerm(index, [...terms.keys()], withHidden);
  const tests = pieces.map((all) => all.map((term) => hasAnyTerm(index, [term], withHidden)));
  return (slot) => hasWhole(slot) || tests.some((all) => all.every((has) => has(slot)));
}

/** Adds each visible item's weights for a word's terms to its relevance. */
function addRelevance(index: ItemIndex, { terms, pieces }: Word, relevance: Map<number, number>): void {
  const worths = new Map([...terms, ...pieces.flat().map((term) => [term, 1] as const)]);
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
  const isSearchable = searchable(index, withHidden);
  const found = words.map((word, at) => lookUp(index, word, at === words.length - 1, isSearchable));
  // Stop words ask for nothing beside other words. Alone, they may be a label, or the start of a word.
  const wanted = found.every(({ isStopWord }) => isStopWord) ? found : found.filter(({ isStopWord }) => !isStopWord);
  const tests = wanted.map((word) => hasWord(index, word, withHidden));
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
  for (const word of wanted) addRelevance(index, word, relevance);
  return relevance;
}
