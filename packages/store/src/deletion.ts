import { sql } from 'drizzle-orm';
import { events } from './schema/events.ts';
import { numbers, readings } from './schema/numbers.ts';
import { connections, invitations, members, organizations } from './schema/organizations.ts';
import { documents, records } from './schema/records.ts';
import type { Scope } from './scope.ts';
import { clearIndex } from './search/index-tables.ts';

/** Deletes all that the organization holds, and leaves its own row empty and marked. */
export async function deleteEverything(scope: Scope, at: Date): Promise<void> {
  await scope.db.execute(sql`select set_config('statement_timeout', '0', true)`);
  await clearIndex(scope);
  for (const table of [events, documents, records, readings, numbers, connections, invitations, members]) {
    await scope.db.delete(table);
  }
  await scope.db.update(organizations).set({ name: '', deletedAt: at });
}
