import { type Column, type Placeholder, type SQL, sql } from 'drizzle-orm';
import { drizzle, type PgRemoteDatabase } from 'drizzle-orm/pg-proxy';
import type { Batch, Rows, Statement } from './drivers/driver.ts';

export type Db = PgRemoteDatabase;

/** One organization's view of the database. Queries name no organization: row-level security adds it. */
export interface Scope {
  orgId: string;
  db: Db;
  send(statement: Statement): Promise<Rows>;
}

const STATEMENT_TIMEOUT = '20s';

/** The one place where a transaction takes its role and its organization. Both end with it. */
export function enter(role: string, orgId: string): Statement {
  return {
    sql: `select set_config('role', $1, true), set_config('onrecord.org', $2, true),
      set_config('search_path', 'public', true),
      set_config('statement_timeout', '${STATEMENT_TIMEOUT}', true),
      set_config('idle_in_transaction_session_timeout', '${STATEMENT_TIMEOUT}', true)`,
    params: [role, orgId],
  };
}

/** A Drizzle handle that sends each query on its own. */
export function dbOver(run: (statement: Statement) => Promise<Rows>): Db {
  return drizzle(async (text, params, method) => ({
    rows: await run({ sql: text, params, arrays: method === 'all' }),
  }));
}

/** Queries that are started together, as with `Promise.all`, travel in one round trip and run in that order. */
export function scopeOver(orgId: string, batch: Batch): Scope {
  let next: { statements: Statement[]; results: Promise<Rows[]> } | undefined;

  function open(): NonNullable<typeof next> {
    const statements: Statement[] = [];
    // A tick queued from a microtask runs once every pending promise callback has had its turn.
    const gathered = new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
    const results = gathered.then(() => {
      next = undefined;
      return batch(statements);
    });
    return { statements, results };
  }

  async function send(statement: Statement): Promise<Rows> {
    next ??= open();
    const position = next.statements.push(statement) - 1;
    return (await next.results)[position] as Rows;
  }
  // Drizzle sends a query one microtask after it is awaited. Waiting as long keeps the two kinds in order.
  return { orgId, db: dbOver(send), send: (statement) => Promise.resolve(statement).then(send) };
}

/** Like `inArray`, with one parameter however long the list is, so that the statement is prepared once. */
export function anyOf(column: Column | SQL, values: readonly (string | number)[] | Placeholder): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}

/** Splits rows for bulk inserts, which must stay under Postgres's limit on parameters. */
export function inChunks<T>(rows: readonly T[], size = 500): T[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, i) => rows.slice(i * size, (i + 1) * size));
}
