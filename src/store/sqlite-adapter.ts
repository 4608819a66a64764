import { pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';

type Client = ReturnType<PrismaLibSql['createClient']>;
type Transaction = Awaited<ReturnType<Client['transaction']>>;

/**
 * Prisma's adapter, held to one connection whose transactions the driver has already begun. As it comes it opens a
 * connection for each transaction, which leaks descriptors, and begins DEFERRED, which fails beside a second writer.
 */
export class OneConnectionLibSql extends PrismaLibSql {
  readonly client: Client;

  constructor(path: string) {
    const config = { url: pathToFileURL(path).href };
    super(config);
    const client = (this.client = super.createClient(config));
    const end = (sql: string) => async (): Promise<void> => void (await client.execute(sql));
    const transaction: Transaction = {
      execute: client.execute.bind(client),
      batch: client.batch.bind(client),
      executeMultiple: client.executeMultiple.bind(client),
      commit: end('COMMIT'),
      rollback: end('ROLLBACK'),
      close: () => {},
      closed: false,
    };
    client.transaction = () => Promise.resolve(transaction);
  }

  override createClient(): Client {
    return this.client;
  }
}
