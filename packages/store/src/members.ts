import { and, asc, type Column, eq, isNull, sql } from 'drizzle-orm';
import { selectOnce } from './built-once.ts';
import { connections, members, organizations } from './schema/organizations.ts';
import type { Scope } from './scope.ts';

export type Member = typeof members.$inferSelect;
export type Connection = typeof connections.$inferSelect;

/** Everyone the record may name, those who left included. */
export function listMembers(scope: Scope): Promise<Member[]> {
  return scope.db.select().from(members).orderBy(asc(members.joinedAt), asc(members.id));
}

export async function memberOfPerson(scope: Scope, personId: string): Promise<Member | undefined> {
  return (await scope.db.select().from(members).where(eq(members.personId, personId)))[0];
}

export async function insertMember(scope: Scope, row: Omit<typeof members.$inferInsert, 'orgId'>): Promise<void> {
  await scope.db.insert(members).values(row);
}

export async function updateMember(
  scope: Scope,
  id: string,
  change: Partial<Omit<Member, 'orgId' | 'id'>>,
): Promise<void> {
  await scope.db.update(members).set(change).where(eq(members.id, id));
}

const standing = {
  orgName: organizations.name,
  timeZone: organizations.timeZone,
  memberId: members.id,
  personId: members.personId,
  name: members.name,
  role: members.role,
  vouchedAt: members.vouchedAt,
};

/** What every call needs to know about its caller. */
export type Standing = Pick<Member, 'personId' | 'name' | 'role' | 'vouchedAt'> & {
  orgName: string;
  timeZone: string;
  memberId: string;
};
export type ConnectedStanding = Standing &
  Pick<Connection, 'canWrite' | 'lastUsedAt'> & { connectionId: string; client: string };

/** Nothing for a person who is no member, or no longer one. */
export async function standingOfPerson(scope: Scope, personId: string): Promise<Standing | undefined> {
  const [found] = await scope.db
    .select(standing)
    .from(members)
    .innerJoin(organizations, eq(organizations.orgId, members.orgId))
    .where(and(eq(members.personId, personId), isNull(members.removedAt)));
  return found;
}

const connectedThrough = (column: Column) =>
  selectOnce(({ db }) =>
    db
      .select({
        ...standing,
        connectionId: connections.id,
        client: connections.name,
        canWrite: connections.canWrite,
        lastUsedAt: connections.lastUsedAt,
      })
      .from(connections)
      .innerJoin(members, eq(members.id, connections.memberId))
      .innerJoin(organizations, eq(organizations.orgId, members.orgId))
      .where(and(eq(column, sql.placeholder('key')), isNull(connections.revokedAt), isNull(members.removedAt))),
  );
const byId = connectedThrough(connections.id);
const bySecret = connectedThrough(connections.secretHash);

/** Nothing once the connection is revoked or its member removed. */
export async function standingOfConnection(
  scope: Scope,
  by: { id: string } | { secretHash: string },
): Promise<ConnectedStanding | undefined> {
  return (await ('id' in by ? byId(scope, { key: by.id }) : bySecret(scope, { key: by.secretHash })))[0];
}
