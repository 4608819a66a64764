import { sortShort } from '../engine/order.js';
import { type Reader, select, type Transaction } from './sql.js';

const COUNT_RANGE = 2 ** 16;

/** A term key and a count as one number, which travels to and from the database twice as fast as two. */
export const pack = (termKey: number, count: number): number =>
  termKey * COUNT_RANGE + Math.min(count, COUNT_RANGE - 1);
export const termKeyOf = (packed: number): number => Math.floor(packed / COUNT_RANGE);
export const countOf = (packed: number): number => packed & (COUNT_RANGE - 1);

export type ItemWeights = [itemKey: number, packed: number[]];

export async function readWeights(
  reader: Reader,
  generation: number,
  firstKey: number,
  lastKey: number,
): Promise<Map<number, number[]>> {
  const packed = reader.dialect.collect(`CAST("termKey" AS BIGINT) * ${COUNT_RANGE} + count`);
  const sql = `SELECT "itemKey", ${packed} FROM "Weight"
    WHERE generation = $1 AND "itemKey" BETWEEN $2 AND $3 GROUP BY "itemKey"`;
  // SQLite hands a nested array on as text.
  const rows = await select<[number, number[] | string]>(reader, 2, sql, [generation, firstKey, lastKey]);
  return new Map(rows.map(([key, list]) => [key, typeof list === 'string' ? (JSON.parse(list) as number[]) : list]));
}

export function removeWeights(transaction: Transaction, generation: number, items: { key: number }[]): Promise<void> {
  const sql = `DELETE FROM "Weight" WHERE generation = $1 AND ${transaction.dialect.among('"itemKey"', '$2', 'bigint')}`;
  return transaction.run(sql, [generation, JSON.stringify(items.map(({ key }) => key))]);
}

export function addWeights(transaction: Transaction, generation: number, items: ItemWeights[]): Promise<void> {
  // In key order, each row goes on the end of the table.
  const lists = items.map(([key, packed]) => `"${key}":${JSON.stringify(sortShort(packed, (a, b) => a - b))}`);
  return transaction.run(
    `INSERT INTO "Weight" (generation, "itemKey", "termKey", count)
     SELECT CAST($1 AS INTEGER), key, value / ${COUNT_RANGE}, value % ${COUNT_RANGE}
     FROM ${transaction.dialect.integerLists('$2')} given`,
    [generation, `{${lists.join()}}`],
  );
}

const GENERATION_TABLES = [
  ['Weight', '"itemKey"', 500],
  ['Term', 'key', 10_000],
] as const;

/** The lowest generation that has rows and is not among those given. */
export async function findStaleGeneration(reader: Reader, live: number[]): Promise<number | null> {
  const sql = 'SELECT min(generation) FROM "Term" WHERE generation > $1';
  for (let generation: number | null = -1; ;) {
    [[generation]] = await select<[number | null]>(reader, 1, sql, [generation]);
    if (generation === null || !live.includes(generation)) return generation;
  }
}

/** Removes a little of a generation: its weights first, so that its terms mark it as stale until the end. */
export async function trimGeneration(transaction: Transaction, generation: number): Promise<void> {
  for (const [table, key, step] of GENERATION_TABLES) {
    const rows = `FROM "${table}" WHERE generation = $1`;
    const [[first]] = await select<[number | null]>(transaction, 1, `SELECT min(${key}) ${rows}`, [generation]);
    if (first !== null) return transaction.run(`DELETE ${rows} AND ${key} < $2`, [generation, first + step]);
  }
}
