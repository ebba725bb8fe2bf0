import { and, asc, eq, isNull, ne } from 'drizzle-orm';
import { members, organizations, type Role } from './schema/organizations.ts';
import type { Db, Scope } from './scope.ts';

export type Organization = typeof organizations.$inferSelect;

export interface Membership {
  orgId: string;
  orgName: string;
  role: Role;
}

export async function findOrganization(scope: Scope): Promise<Organization | undefined> {
  return (await scope.db.select().from(organizations))[0];
}

export async function insertOrganization(
  scope: Scope,
  row: Omit<typeof organizations.$inferInsert, 'orgId'>,
): Promise<void> {
  await scope.db.insert(organizations).values(row);
}

export async function updateOrganization(scope: Scope, change: Partial<Omit<Organization, 'orgId'>>): Promise<void> {
  await scope.db.update(organizations).set(change);
}

/** The organizations that a person may act in, oldest membership first. */
export function membershipsOf(signIn: Db, personId: string): Promise<Membership[]> {
  return signIn
    .select({ orgId: members.orgId, orgName: organizations.name, role: members.role })
    .from(members)
    .innerJoin(organizations, eq(organizations.orgId, members.orgId))
    .where(and(eq(members.personId, personId), isNull(members.removedAt)))
    .orderBy(asc(members.joinedAt), asc(members.orgId));
}

export async function organizationsIndexedOtherwise(signIn: Db, indexVersion: number): Promise<string[]> {
  const stale = await signIn
    .select({ orgId: organizations.orgId })
    .from(organizations)
    .where(and(ne(organizations.indexVersion, indexVersion), isNull(organizations.deletedAt)));
  return stale.map(({ orgId }) => orgId);
}
