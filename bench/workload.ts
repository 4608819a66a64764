import { readFileSync } from 'node:fs';
import Papa from 'papaparse';

/** No id is in two parts, so that no cache of answers could help. */
export interface Parts {
  warming: string[];
  timed: string[];
  crowd: string[];
}

export interface Workload {
  users: Parts;
  items: Parts;
}

const partsOf = (ids: string[]): Parts => ({
  warming: ids.filter((_, at) => at % 4 === 0),
  timed: ids.filter((_, at) => at % 4 === 1),
  crowd: ids.filter((_, at) => at % 4 > 1),
});

/** The users and items that the peers ask about: the first 2,000 users, and the first item of each. */
export function readWorkload(ratingsPath: string): Workload {
  const rows = Papa.parse<string[]>(readFileSync(ratingsPath, 'utf8'), { skipEmptyLines: true }).data.slice(1);
  const firstItems = new Map<string, string>();
  for (const [user, item] of rows) if (firstItems.size < 2000 && !firstItems.has(user)) firstItems.set(user, item);
  return { users: partsOf([...firstItems.keys()]), items: partsOf([...new Set(firstItems.values())]) };
}
