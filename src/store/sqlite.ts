import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import Database from 'libsql';
import { SQLITE } from './dialect.js';
import type { Driver, MigrationSession } from './driver.js';
import { isBusy, Unusable } from './errors.js';
import type { PrismaClient } from './generated/sqlite/client.js';
import type { Parameter, Reader } from './sql.js';

const LOCK_WAIT_MS = 5_000;

/** SQLite's own busy timeout would block the event loop, so the waiting is done here. */
async function whenUnlocked<T>(attempt: () => T | Promise<T>, deadline = Date.now() + LOCK_WAIT_MS): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(1);
    }
  }
}

class Connection implements MigrationSession {
  readonly dialect = SQLITE;
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(path: string) {
    this.database = new Database(path);
  }

  text(sql: string, parameters: Parameter[]): Promise<string> {
    return whenUnlocked(() => {
      const statement = this.statements.get(sql) ?? this.database.prepare(sql).raw();
      // A statement that fails is not kept, as the driver leaves it half run.
      this.statements.delete(sql);
      const [text] = statement.get(parameters) as [string];
      this.statements.set(sql, statement);
      return text;
    });
  }

  async script(sql: string): Promise<void> {
    await whenUnlocked(() => this.database.exec(sql));
  }

  close(): void {
    if (this.database.inTransaction) this.database.exec('ROLLBACK');
    this.database.close();
  }
}

/** One connection reads and one, Prisma's, writes, so that no reader sees or waits for an open transaction. */
export class SqliteDriver implements Driver {
  readonly dialect = SQLITE;
  private readonly reader: Connection;
  private readonly turn = new Mutex();
  private execute?: (sql: string) => Promise<unknown>;

  constructor(private readonly path: string) {
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      this.reader = new Connection(path);
    } catch (cause) {
      throw new Unusable(`The database file ${path} cannot be opened or created.`, { cause });
    }
  }

  text(sql: string, parameters: Parameter[]): Promise<string> {
    return this.reader.text(sql, parameters);
  }

  async hasTable(name: string): Promise<boolean> {
    return (await this.text('SELECT CAST(count(*) AS TEXT) FROM sqlite_master WHERE name = ?1', [name])) !== '0';
  }

  migrating(work: (session: MigrationSession) => Promise<void>): Promise<void> {
    return this.apart(async (connection) => {
      await connection.script('PRAGMA journal_mode = WAL');
      // Before BEGIN, where it has effect: rebuilding a table must not cascade.
      await connection.script('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE');
      await work(connection);
      await connection.script('COMMIT');
    });
  }

  snapshot<T>(work: (reader: Reader) => Promise<T>): Promise<T> {
    return this.apart(async (connection) => {
      await connection.script('BEGIN');
      return work(connection);
    });
  }

  async createPrisma(): Promise<PrismaClient> {
    const [{ PrismaClient }, { OneConnectionLibSql }] = await Promise.all([
      import('./generated/sqlite/client.js'),
      import('./sqlite-adapter.js'),
    ]);
    const adapter = new OneConnectionLibSql(this.path);
    const pragmas = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON';
    await whenUnlocked(() => adapter.client.executeMultiple(pragmas));
    this.execute = (sql) => adapter.client.execute(sql);
    return new PrismaClient({ adapter });
  }

  writing<T>(transact: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + LOCK_WAIT_MS;
    const execute = this.execute!;
    return this.turn.runExclusive(async () => {
      await whenUnlocked(() => execute('BEGIN IMMEDIATE'), deadline);
      try {
        return await transact();
      } catch (error) {
        // A failed commit leaves the transaction open; after other failures there is none, and this fails too.
        await execute('ROLLBACK').catch(() => {});
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.turn.runExclusive(() => this.reader.close());
  }

  private async apart<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = new Connection(this.path);
    try {
      return await work(connection);
    } finally {
      connection.close();
    }
  }
}
