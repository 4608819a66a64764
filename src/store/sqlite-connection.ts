import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { SQLITE } from './dialect.js';
import type { MigrationSession } from './driver.js';
import { isBusy } from './errors.js';
import type { Parameter, Statements } from './sql.js';

export const LOCK_WAIT_MS = 5_000;
/** Prisma writes a statement for each length of a list, so there is no natural end to them. */
const STATEMENTS_KEPT = 200;

/** SQLite's own busy timeout would block the event loop, so the waiting is done here. */
async function whenUnlocked<T>(attempt: () => T, deadline?: number): Promise<T> {
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      deadline ??= Date.now() + LOCK_WAIT_MS;
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(1);
    }
  }
}

export class SqliteConnection implements MigrationSession, Statements {
  readonly dialect = SQLITE;
  private readonly database: Database.Database;
  private readonly statements = new LRUCache<string, Database.Statement>({ max: STATEMENTS_KEPT });

  constructor(path: string) {
    this.database = new Database(path);
  }

  /** Runs a statement that is prepared only once. Its rows, if it has any, come as arrays. */
  use<T>(sql: string, run: (statement: Database.Statement) => T): Promise<T> {
    return whenUnlocked(() => {
      let statement = this.statements.get(sql);
      if (!statement) {
        statement = this.database.prepare(sql);
        this.statements.set(sql, statement.columns().length > 0 ? statement.raw() : statement);
      }
      try {
        return run(statement);
      } catch (error) {
        // The driver leaves a statement that fails half run.
        this.statements.delete(sql);
        throw error;
      }
    });
  }

  text(sql: string, parameters: Parameter[]): Promise<string> {
    return this.use(sql, (statement) => (statement.get(parameters) as [string])[0]);
  }

  run(sql: string, parameters: Parameter[]): Promise<void> {
    return this.use(sql, (statement) => void statement.run(parameters));
  }

  insertRows(...[sqlOf, columns, rows]: Parameters<Statements['insertRows']>): Promise<void> {
    const values = `VALUES (${Object.keys(columns).fill('?').join()})`;
    return this.use(sqlOf(values), (statement) => rows.forEach((row) => statement.run(row)));
  }

  script(sql: string, deadline?: number): Promise<void> {
    return whenUnlocked(() => void this.database.exec(sql), deadline);
  }

  /** A failed commit leaves its transaction open; some other failures have ended it already. */
  rollBack(): void {
    if (this.database.inTransaction) this.database.exec('ROLLBACK');
  }

  close(): void {
    this.rollBack();
    this.statements.clear();
    this.database.close();
  }
}
