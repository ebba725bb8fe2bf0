import { and, asc, eq, isNull, sql } from 'drizzle-orm';
import { readings } from '../schema/numbers.ts';
import { members } from '../schema/organizations.ts';
import { records } from '../schema/records.ts';
import { inChunks, type Scope } from '../scope.ts';

export interface RestoredAuthor {
  id: string;
  name: string;
  email: string | null;
}

type Author = Omit<typeof members.$inferInsert, 'orgId' | 'personId'>;

/** Members that nobody can sign in as. */
export async function insertAuthors(scope: Scope, authors: readonly Author[]): Promise<void> {
  for (const chunk of inChunks(authors)) {
    await scope.db.insert(members).values(chunk.map((author) => ({ ...author, personId: null })));
  }
}

/** The restored authors whom a record or reading still names. */
export function restoredAuthors(scope: Scope): Promise<RestoredAuthor[]> {
  const named = sql`${members.id} in (
    select unnest(array[author_id, decider_id, closed_by]) from records union select author_id from readings)`;
  return scope.db
    .select({ id: members.id, name: members.name, email: members.email })
    .from(members)
    .where(and(isNull(members.personId), named))
    .orderBy(asc(members.name), asc(members.id));
}

/** The history goes on naming whoever it named. */
export async function handOver(scope: Scope, from: string, to: string): Promise<void> {
  await scope.db.update(records).set({ authorId: to }).where(eq(records.authorId, from));
  await scope.db.update(records).set({ deciderId: to }).where(eq(records.deciderId, from));
  await scope.db.update(records).set({ closedBy: to }).where(eq(records.closedBy, from));
  await scope.db.update(readings).set({ authorId: to }).where(eq(readings.authorId, from));
}
