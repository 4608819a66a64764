import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { Mutex } from 'async-mutex';
import { SQLITE } from './dialect.js';
import type { Driver, MigrationSession } from './driver.js';
import { Unusable } from './errors.js';
import type { PrismaClient } from './generated/sqlite/client.js';
import type { Parameter, Reader, Statements } from './sql.js';
import { LOCK_WAIT_MS, SqliteConnection } from './sqlite-connection.js';

/** Each commit reaches the disk, and what is deleted is overwritten. */
const WRITER_SETTINGS = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON';

/** One connection reads and one writes, so that no reader sees an open transaction. */
export class SqliteDriver implements Driver {
  readonly dialect = SQLITE;
  private readonly reader: SqliteConnection;
  private readonly writer: SqliteConnection;
  private readonly turn = new Mutex();

  constructor(private readonly path: string) {
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      this.reader = new SqliteConnection(path);
      this.writer = new SqliteConnection(path);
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
    const [{ PrismaClient }, { SharedConnectionsAdapter }] = await Promise.all([
      import('./generated/sqlite/client.js'),
      import('./sqlite-adapter.js'),
    ]);
    await this.writer.script(WRITER_SETTINGS);
    return new PrismaClient({ adapter: new SharedConnectionsAdapter(this.reader, this.writer) });
  }

  writing<T>(transact: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + LOCK_WAIT_MS;
    return this.turn.runExclusive(async () => {
      await this.writer.script('BEGIN IMMEDIATE', deadline);
      try {
        const result = await transact();
        await this.writer.script('COMMIT');
        return result;
      } finally {
        this.writer.rollBack();
      }
    });
  }

  statementsOf(): Statements {
    return this.writer;
  }

  close(): Promise<void> {
    return this.turn.runExclusive(() => {
      this.reader.close();
      this.writer.close();
    });
  }

  private async apart<T>(work: (connection: SqliteConnection) => Promise<T>): Promise<T> {
    const connection = new SqliteConnection(this.path);
    try {
      return await work(connection);
    } finally {
      connection.close();
    }
  }
}
