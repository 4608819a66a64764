export type DecimalMark = 'point' | 'comma';

/** What a text is worth under each decimal mark; undefined where it cannot be read so. */
export type Readings = Record<DecimalMark, number | undefined>;

const LONGEST = 40;
const WHOLE = /^-?(?:0|[1-9]\d{0,14})$/;
const CODES = 'USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|SEK|NOK|DKK|PLN|CZK|kr\\.?|zł|Kč|Rs\\.?';
const CURRENCY = `(?:[A-Z]{0,2}\\p{Sc}|${CODES})`;
const AMOUNT = new RegExp(`^([-+]?)(${CURRENCY} ?)?(-?)([\\d.,'’ ]+?)([eE][-+]?\\d+)?( ?${CURRENCY})?$`, 'u');
const FORMS = {
  point: /^(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[,'’ ]\d{3}){1,4}|[1-9]\d?(?:,\d\d){1,4},\d{3}|)(?:\.(\d+))?$/,
  comma: /^(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[.'’ ]\d{3}){1,4})(?:,(\d+))?$/,
};

/** Null for what is no number, such as `007` or a barcode too long for a double. */
export function readingsOf(text: string): Readings | null {
  if (WHOLE.test(text)) return { point: Number(text), comma: Number(text) };
  const match = text.length <= LONGEST ? AMOUNT.exec(text.normalize('NFKC').replace('−', '-')) : null;
  if (!match) return null;
  const [, sign, before, innerSign, digits, exponent = '', after] = match;
  const read = (mark: DecimalMark): number | undefined => {
    const [whole, fraction = '0'] = FORMS[mark].exec(digits)?.slice(1) ?? [];
    if (whole === undefined) return undefined;
    const number = Number(`${innerSign || sign}${whole.replace(/\D/g, '')}.${fraction}${exponent}`);
    return Number.isFinite(number) ? number : undefined;
  };
  const [point, comma] = [read('point'), read('comma')];
  if (point === undefined || comma === undefined) return (point ?? comma) === undefined ? null : { point, comma };
  // Money does not have three decimals, and scientific notation has no thousands.
  const commaIsDecimal = digits.includes(',') === (exponent !== '');
  if (point === comma || !(before || after || exponent)) return { point, comma };
  return commaIsDecimal ? { point: undefined, comma } : { point, comma: undefined };
}

/** Null for what is no number. The mark decides only between two readings, as of `1,234`. */
export function parseNumber(text: string, mark: DecimalMark): number | null {
  const readings = readingsOf(text);
  return readings?.[mark] ?? readings?.point ?? readings?.comma ?? null;
}

/** What spreadsheets and scripts write where a number is missing. */
export const isMissingMark = (text: string): boolean =>
  /^(?:n\/?a|nan|null|none|nil|-+|–|—|\\N|#N\/A|#[A-Z/0]+[!?])$/i.test(text);
