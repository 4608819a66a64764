import { PrismaLibSql } from '@prisma/adapter-libsql';
import type { SqliteConnection } from './sqlite-connection.js';

type Client = ReturnType<PrismaLibSql['createClient']>;

const executorOn =
  (connection: SqliteConnection) =>
  ({ sql, args }: { sql: string; args: unknown[] }) =>
    connection.use(sql, (statement) => {
      const columns = statement.columns();
      const bound = args.map((value) => (typeof value === 'boolean' ? Number(value) : value));
      return {
        columns: columns.map(({ name }) => name),
        columnTypes: columns.map(({ type }) => type ?? ''),
        rows: columns.length > 0 ? statement.all(bound) : [],
        rowsAffected: columns.length > 0 ? 0 : statement.run(bound).changes,
      };
    });

/**
 * Prisma's adapter, on the driver's own two connections. As it comes it opens a connection for each transaction, which
 * leaks descriptors, and begins DEFERRED, which fails beside a second writer. The driver begins and ends transactions.
 */
export class SharedConnectionsAdapter extends PrismaLibSql {
  constructor(
    private readonly reader: SqliteConnection,
    private readonly writer: SqliteConnection,
  ) {
    super({ url: '' });
  }

  override createClient(): Client {
    const done = (): Promise<void> => Promise.resolve();
    const transaction = { execute: executorOn(this.writer), commit: done, rollback: done };
    const client = { execute: executorOn(this.reader), transaction: () => Promise.resolve(transaction), close() {} };
    // The adapter calls nothing else of libsql's client.
    return client as unknown as Client;
  }
}
