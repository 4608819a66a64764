import type { Item } from '../engine/item.js';
import type { Revision as RevisionRow } from './generated/sqlite/client.js';
import { parseAttributes } from './items.js';
import { type Models, type Reader, select, type Transaction } from './sql.js';

export type RevisionAction = 'CREATED' | 'UPDATED' | 'DELETED';

/** An item as one change left it; `updatedAt` is the time of that change. */
export interface Revision extends Item {
  action: RevisionAction;
}

export interface RevisionQuery {
  itemId?: string;
  action?: RevisionAction;
}

export type RevisionPosition = [createdAt: number, itemId: string, version: number];

function fromRow({ itemId, action, attributes, createdAt, ...rest }: RevisionRow): Revision {
  const updatedAt = Number(createdAt);
  return { ...rest, id: itemId, action: action as RevisionAction, attributes: parseAttributes(attributes), updatedAt };
}

/** Adds revisions, and drops those of the same items that are more than `kept` versions old. */
export async function addRevisions(transaction: Transaction, revisions: Revision[], kept: number): Promise<void> {
  const { dialect } = transaction;
  const table = dialect.table('$1', {
    itemId: 'text',
    version: 'bigint',
    action: 'text',
    title: 'text',
    description: 'text',
    attributes: 'text',
    hidden: 'boolean',
    createdAt: 'bigint',
  });
  const rows = revisions.map(({ id, version, action, title, description, attributes, hidden, updatedAt }) => {
    return [id, version, action, title, description, JSON.stringify(attributes), hidden, updatedAt];
  });
  await transaction.run(
    `INSERT INTO "Revision" ("itemId", version, action, title, description, attributes, hidden, "createdAt")
     SELECT * FROM ${table} given`,
    [JSON.stringify(rows)],
  );
  const expired = revisions.filter(({ version }) => version > kept).map(({ id, version }) => [id, version - kept]);
  if (expired.length === 0) return;
  const keys = dialect.table('$1', { itemId: 'text', version: 'bigint' });
  await transaction.run(`DELETE FROM "Revision" WHERE ("itemId", version) IN (SELECT * FROM ${keys} given)`, [
    JSON.stringify(expired),
  ]);
}

/** The latest version of each of these items that has a history. */
export async function lastVersions(reader: Reader, ids: string[]): Promise<Map<string, number>> {
  const sql = `SELECT "itemId", max(version) FROM "Revision" WHERE ${reader.dialect.among('"itemId"', '$1')} GROUP BY 1`;
  return new Map(await select<[string, number]>(reader, 2, sql, [JSON.stringify(ids)]));
}

export async function findRevision(models: Models, itemId: string, version: number): Promise<Revision | null> {
  const row = await models.revision.findUnique({ where: { itemId_version: { itemId, version } } });
  return row && fromRow(row);
}

export const countRevisions = (models: Models, where: RevisionQuery): Promise<number> =>
  models.revision.count({ where });

/** Newest first. */
export async function listRevisions(
  models: Models,
  where: RevisionQuery,
  after: RevisionPosition | undefined,
  take: number,
): Promise<Revision[]> {
  const [createdAt, itemId, version] = after ?? [];
  const OR = after && [
    { createdAt: { lt: createdAt } },
    { createdAt, itemId: { gt: itemId } },
    { createdAt, itemId, version: { lt: version } },
  ];
  const orderBy = [{ createdAt: 'desc' }, { itemId: 'asc' }, { version: 'desc' }] as const;
  return (await models.revision.findMany({ where: { ...where, OR }, orderBy: [...orderBy], take })).map(fromRow);
}
