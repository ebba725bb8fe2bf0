import { readMigrationFiles } from 'drizzle-orm/migrator';
import type { Driver, Statement } from './drivers/driver.ts';
import { StartFailure } from './errors.ts';

const plain = (sql: string): Statement => ({ sql, params: [] });

/**
 * Applies the migrations that the database lacks, in one transaction under a lock. Drizzle's own migrator takes no
 * lock, so two processes starting together would both apply them.
 */
export async function migrate(driver: Driver, folder: string): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: folder });
  await driver.transaction(async (batch) => {
    const run = async (statement: Statement): Promise<unknown[]> => (await batch([statement]))[0] ?? [];
    await run(plain(`select pg_advisory_xact_lock(hashtextextended('onrecord migrations', 0))`));
    await run(plain('set local search_path = public'));
    await run(plain('create schema if not exists drizzle'));
    await run(
      plain(
        'create table if not exists drizzle.__drizzle_migrations (id serial primary key, hash text not null, created_at bigint)',
      ),
    );
    const applied = (await run(plain('select hash from drizzle.__drizzle_migrations'))).length;
    if (applied > migrations.length) {
      throw new StartFailure(
        'The database was last used by a newer version of OnRecord: run that version or a later one.',
      );
    }
    for (const migration of migrations.slice(applied)) {
      for (const sql of migration.sql) await run(plain(sql));
      await run({
        sql: 'insert into drizzle.__drizzle_migrations (hash, created_at) values ($1, $2)',
        params: [migration.hash, migration.folderMillis],
      });
    }
  });
}
