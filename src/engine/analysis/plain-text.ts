import { Tokenizer } from 'htmlparser2';

const TAG = /<(?:\/?[a-z][a-z\d:-]*(?:\s[^<>]*)?\/?>|!--)/i;
const ENTITY = /&#?\w+;/;
/** Tags that may fall inside a word or a phrase. Every other tag ends a line. */
const INLINE_TAGS = new Set('a abbr b big code del em font i ins mark s small span strong sub u wbr'.split(' '));
const UNSEEN_TAGS = new Set(['script', 'style']);

/** Ends at Thai or at East Asian characters too, as no space need follow a link there. */
const LINK = /\b(?:[a-z]{2,10}:\/\/|www\.)[^\s<>"\u0e00-\u0eff\u3000-\uffff]+/gi;
/** Starts only where a run of name characters does, which keeps the search linear. */
const EMAIL = /(?<![\p{sc=Latn}\d_.+-])(?:mailto:)?[\p{sc=Latn}\d_.+-]+@[\p{sc=Latn}\d-]+\.[\p{sc=Latn}\d.-]+/gu;
const LINK_SIGN = /:\/\/|www\./i;

/** What a reader would take as the words of a text: no markup, links or e-mail addresses. */
export function plainText(text: string): string {
  if (text.includes('<') && TAG.test(text)) text = stripHtml(text);
  else if (text.includes('&') && ENTITY.test(text)) text = stripHtml(text.replaceAll('<', '&lt;'));
  if (LINK_SIGN.test(text)) text = text.replace(LINK, '\n');
  return text.includes('@') ? text.replace(EMAIL, '\n') : text;
}

/** Uses the tokenizer alone, because the parser takes quadratic time on unclosed tags. */
function stripHtml(html: string): string {
  const parts: string[] = [];
  let unseen = false;
  const ignore = () => {};
  const onTag = (opens: boolean) => (start: number, end: number) => {
    const name = html.slice(start, end).toLowerCase();
    unseen = opens && UNSEEN_TAGS.has(name);
    if (!INLINE_TAGS.has(name)) parts.push('\n');
  };
  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => unseen || parts.push(html.slice(start, end)),
      ontextentity: (codePoint) => parts.push(String.fromCodePoint(codePoint)),
      onopentagname: onTag(true),
      onclosetag: onTag(false),
      onattribdata: ignore,
      onattribend: ignore,
      onattribentity: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return parts.join('');
}
