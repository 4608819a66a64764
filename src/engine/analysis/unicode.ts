export const BEYOND_ASCII = /[^ -~]/;

/** One form for all the ways to encode a text: NFKC, but for the Thai and Lao vowel "am", which that takes apart. */
export const normalise = (text: string): string =>
  text.normalize('NFKC').replaceAll('\u0e4d\u0e32', '\u0e33').replaceAll('\u0ecd\u0eb2', '\u0eb3');

/** Lower case in one Unicode form, in which the Turkish İ is a plain i. */
export const lowerCase = (text: string): string =>
  normalise(text).toLowerCase().replaceAll('i\u0307', 'i').normalize('NFC');
