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
  const { dialect } = transaction;
  const columns = { generation: 'bigint', itemKey: 'bigint' } as const;
  const sql = dialect.removeEach('"Weight"', Object.keys(columns), dialect.table('$1', columns));
  return transaction.run(sql, [JSON.stringify(items.map(({ key }) => [generation, key]))]);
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
