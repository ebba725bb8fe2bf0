import type { Db } from '@onrecord/store/scope';
import { sql } from 'drizzle-orm';

export interface Table {
  name: string;
  inPublic: boolean;
  hasOrgId: boolean;
  forced: boolean;
}

/** Every table in the database's own catalog, so that one added later is checked without being listed. */
export async function allTables(db: Db): Promise<Table[]> {
  const rows = await db.execute(sql`
    select nspname || '.' || relname as name, nspname = 'public' as "inPublic",
      exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'org_id') as "hasOrgId",
      relrowsecurity and relforcerowsecurity as forced
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relkind in ('r', 'p', 'v', 'm') and nspname !~ '^(pg_|information_schema$)'`);
  return [...rows] as Table[];
}

/** What this handle can see of a table, each row as text. */
export async function rowsOf(db: Db, table: string): Promise<string[]> {
  const rows = await db.execute<{ row: string }>(sql.raw(`select each::text as row from ${table} each`));
  return rows.map(({ row }) => row);
}
