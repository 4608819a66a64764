/**
 * Snowball's English algorithm (Porter2), written out because the general library spends almost half of an English
 * catalogue's analysis here. A test holds the two to the same stems. Y stands for a y that is a consonant.
 */

const EXCEPTIONS = new Map([
  ...Object.entries({ skis: 'ski', skies: 'sky', dying: 'die', lying: 'lie', tying: 'tie', idly: 'idl' }),
  ...Object.entries({ gently: 'gentl', ugly: 'ugli', early: 'earli', only: 'onli', singly: 'singl' }),
  ...['sky', 'news', 'howe', 'atlas', 'cosmos', 'bias', 'andes'].map((word) => [word, word] as const),
]);
const WHOLE_IN_SINGULAR = new Set('inning outing canning herring earring proceed exceed succeed'.split(' '));
const PREFIX = /^(?:gener|commun|arsen)/;
const VOWEL = /[aeiouy]/;
const DOUBLED = /([bdfgmnprt])\1$/;
const SHORT_SYLLABLE = /(?:^[aeiouy][^aeiouy]|[^aeiouy][aeiouy][^aeiouywxY])$/;

interface Rule {
  ending: string;
  replacement: string;
  /** The letters of which one must come before the ending, if that matters. */
  after?: string;
}

/** Reads `after/ending>replacement` into lists by last letter, longest ending first. */
function rules(text: string): Rule[][] {
  const byLastLetter: Rule[][] = Array.from({ length: 128 }, () => []);
  for (const rule of text.split(/\s+/)) {
    const [condition, replacement = ''] = rule.split('>');
    const [ending, after] = condition.split('/').reverse();
    byLastLetter[ending.charCodeAt(ending.length - 1)].push({ ending, replacement, after });
  }
  return byLastLetter.map((list) => list.sort((a, b) => b.ending.length - a.ending.length));
}

const TENSES = rules('eed>ee eedly>ee ed edly ing ingly');
const DERIVATIONS = rules(`tional>tion enci>ence anci>ance abli>able entli>ent izer>ize ization>ize ational>ate
  ation>ate ator>ate alism>al aliti>al alli>al fulness>ful ousli>ous ousness>ous iveness>ive iviti>ive biliti>ble
  bli>ble l/ogi>og fulli>ful lessli>less cdeghkmnrt/li`);
const ADJECTIVES = rules('tional>tion ational>ate alize>al icate>ic iciti>ic ical>ic ful ness ative');
const SUFFIXES = rules('al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize st/ion');

/** The stem of a lower-case word that has no possessive ending. */
export function stemEnglish(original: string): string {
  const exception = EXCEPTIONS.get(original);
  if (exception) return exception;
  if (original.length < 3) return original;
  const hasY = original.includes('y');
  let word = hasY ? original.replace(/(^|[aeiouy])y/g, '$1Y') : original;
  // Most endings come off only when they lie within the first region, or the second.
  const first = PREFIX.exec(word)?.[0].length ?? regionAfter(word, 0);
  const second = regionAfter(word, first);

  word = withoutPlural(word);
  if (WHOLE_IN_SINGULAR.has(word)) return word;
  word = withoutTense(word, first);
  if (hasY) word = word.replace(/(?<=.[^aeiouy])[yY]$/, 'i');
  word = apply(DERIVATIONS, word, first);
  word = apply(ADJECTIVES, word, word.endsWith('ative') ? second : first);
  word = apply(SUFFIXES, word, second);
  word = withoutLastLetter(word, first, second);
  return hasY ? word.replaceAll('Y', 'y') : word;
}

const isVowel = (word: string, at: number) => 'aeiouy'.includes(word[at]);

/** Where the region starts that follows the next vowel and consonant. */
function regionAfter(word: string, from: number): number {
  for (let at = from + 1; at < word.length; at++) if (isVowel(word, at - 1) && !isVowel(word, at)) return at + 1;
  return word.length;
}

function ruleFor(step: Rule[][], word: string): Rule | undefined {
  const last = word.charCodeAt(word.length - 1);
  return last < step.length ? step[last].find(({ ending }) => word.endsWith(ending)) : undefined;
}

function apply(step: Rule[][], word: string, region: number): string {
  const rule = ruleFor(step, word);
  if (!rule) return word;
  const start = word.length - rule.ending.length;
  if (start < region || (rule.after && !rule.after.includes(word[start - 1]))) return word;
  return word.slice(0, start) + rule.replacement;
}

function withoutPlural(word: string): string {
  if (word.endsWith('sses')) return word.slice(0, -2);
  if (word.endsWith('ies') || word.endsWith('ied')) return word.slice(0, word.length > 4 ? -2 : -1);
  if (!word.endsWith('s') || word.endsWith('us') || word.endsWith('ss')) return word;
  return VOWEL.test(word.slice(0, -2)) ? word.slice(0, -1) : word;
}

function withoutTense(word: string, first: number): string {
  const rule = ruleFor(TENSES, word);
  if (!rule) return word;
  if (rule.replacement) return apply(TENSES, word, first);
  const stem = word.slice(0, -rule.ending.length);
  if (!VOWEL.test(stem)) return word;
  if (DOUBLED.test(stem)) return stem.slice(0, -1);
  return /(?:at|bl|iz)$/.test(stem) || (stem.length === first && SHORT_SYLLABLE.test(stem)) ? `${stem}e` : stem;
}

function withoutLastLetter(word: string, first: number, second: number): string {
  const last = word.length - 1;
  if (word.endsWith('ll')) return last >= second ? word.slice(0, -1) : word;
  if (!word.endsWith('e') || last < first) return word;
  const stem = word.slice(0, -1);
  return last >= second || !SHORT_SYLLABLE.test(stem) ? stem : word;
}
