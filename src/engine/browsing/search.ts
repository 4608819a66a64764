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

function hasWord(index: ItemIndex, { terms, pieces }: Word): (slot: number) => boolean {
  const hasWhole = hasAnyTerm(index, [...terms.keys()], Infinity);
  const tests = pieces.map((all) => all.map((term) => hasAnyTerm(index, [term], Infinity)));
  if (pieces.length === 0) return hasWhole;
  return (slot) => hasWhole(slot) || tests.some((all) => all.every((has) => has(slot)));
}

/** Adds each visible item's weights for a word's terms to its relevance. */
function addRelevance(index: ItemIndex, { terms, pieces }: Word, relevance: Float64Array): void {
  const worths = new Map([...terms, ...pieces.flat().map((term) => [term, 1] as const)]);
  const { members, counts, start, size } = index.counts.postings;
  const { scheme, rarity, scales } = index.weights;
  for (const [term, worth] of worths) {
    const scale = scales[index.vocabulary.fieldOf[term]];
    const factor = worth * rarity.factors[term];
    for (let at = start[term], end = at + size[term]; at < end; at++)
      relevance[members[at]] += fixed(factor * scheme.tf[counts[at]] * scale[members[at]]);
  }
}

function worthOfTitle(title: string, phrase: string, pattern: RegExp): number {
  const at = title.search(pattern);
  if (at === 0) return title.length === phrase.length ? WORTH.title : WORTH.titleStart;
  return at > 0 && !/[\p{L}\p{N}]/u.test(title[at - 1]) ? WORTH.inTitle : 0;
}

export interface Found {
  slots: number[];
  /** By slot. */
  relevance: Float64Array;
}

/** The selected items that have all the words, or whose title holds the text, or whose id is it. */
export function search(index: ItemIndex, text: string, selection: Selection, withHidden: boolean): Found {
  const words = wordsOf(text).slice(0, MOST_WORDS);
  const isSearchable = searchable(index, withHidden);
  const all = words.map((word, at) => lookUp(index, word, at === words.length - 1, isSearchable));
  // Stop words ask for nothing beside other words. Alone, they may be a label, or the start of a word.
  const meant = all.filter(({ isStopWord }) => !isStopWord);
  const wanted = meant.length > 0 ? meant : all;
  const tests = wanted.map((word) => hasWord(index, word));
  // A title that holds the text has its first word as a term, which spares reading the other titles.
  const mayHold = meant.length > 0 && index.settings.fields[0].weight > 0 ? tests[0] : () => true;
  const phrase = text.trim();
  const pattern = new RegExp(escaped(phrase), 'i');
  const named = index.slotOf(phrase);

  const found: Found = { slots: [], relevance: new Float64Array(index.ids.length) };
  for (let slot = 0; slot < index.ids.length; slot++) {
    if (!(mayHold(slot) || slot === named) || !selection.has(slot)) continue;
    const worth = slot === named ? WORTH.id : worthOfTitle(index.titles[slot], phrase, pattern);
    if (worth === 0 && !(tests.length > 0 && tests.every((has) => has(slot)))) continue;
    found.slots.push(slot);
    found.relevance[slot] = worth;
  }
  for (const word of wanted) addRelevance(index, word, found.relevance);
  return found;
}
