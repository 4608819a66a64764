const whole = new Intl.NumberFormat('en');
const percentage = new Intl.NumberFormat('en', { style: 'percent' });
const tiny = new Intl.NumberFormat('en', { maximumSignificantDigits: 1 });
const instant = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const count = (n: number, noun: string): string => `${whole.format(n)} ${noun}${n === 1 ? '' : 's'}`;

export const percent = (share: number): string => percentage.format(share);

export const dateTime = (iso: string): string => instant.format(new Date(iso));

/** Scores differ in size from learner to learner, so a small one gets the decimals that it needs. */
export function decimal(value: number): string {
  const size = Math.abs(value);
  const text = size === 0 || size >= 0.001 ? value.toFixed(size >= 10 ? 1 : 3) : tiny.format(value);
  return text.replace(/^-/, '−');
}

/** An enum value as a person writes it: `ADD_TO_CART` gives "Add to cart". */
export const words = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll('_', ' ');
