export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An item's attributes as a map, in which `__proto__` is an ordinary name. */
export const attributeMap = (attributes: Json): Map<string, Json> =>
  new Map(typeof attributes === 'object' && attributes !== null ? Object.entries(attributes) : []);

export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
