import { and, desc, eq, isNull } from 'drizzle-orm';
import type { Connection } from './members.ts';
import { connections } from './schema/organizations.ts';
import type { Scope } from './scope.ts';

/** A member's connections that still work, newest first. */
export function connectionsOf(scope: Scope, memberId: string): Promise<Connection[]> {
  return scope.db
    .select()
    .from(connections)
    .where(and(eq(connections.memberId, memberId), isNull(connections.revokedAt)))
    .orderBy(desc(connections.createdAt));
}

export async function insertConnection(
  scope: Scope,
  row: Omit<typeof connections.$inferInsert, 'orgId'>,
): Promise<void> {
  await scope.db.insert(connections).values(row);
}

export async function updateConnection(
  scope: Scope,
  id: string,
  change: Partial<Omit<Connection, 'orgId' | 'id'>>,
): Promise<void> {
  await scope.db.update(connections).set(change).where(eq(connections.id, id));
}

export async function revokeConnectionsOf(scope: Scope, memberId: string, at: Date): Promise<void> {
  await scope.db
    .update(connections)
    .set({ revokedAt: at })
    .where(and(eq(connections.memberId, memberId), isNull(connections.revokedAt)));
}
