import { and, asc, desc, eq, getTableColumns, lt } from 'drizzle-orm';
import { insertOnce } from './built-once.ts';
import { events } from './schema/events.ts';
import { members } from './schema/organizations.ts';
import { anyOf, type Scope } from './scope.ts';

export type NewEvent = Omit<typeof events.$inferInsert, 'orgId' | 'seq'>;
export type StoredEvent = Omit<typeof events.$inferSelect, 'orgId'> & { by: string | null };

const { orgId: _, ...columns } = getTableColumns(events);

function selectEvents(scope: Scope) {
  return scope.db
    .select({ ...columns, by: members.name })
    .from(events)
    .leftJoin(members, eq(members.id, events.memberId));
}

const insertEvents = insertOnce(events, { seq: '(select coalesce(max(seq), 0) from events) + sent.seq' });

export function appendEvents(scope: Scope, added: readonly NewEvent[]): Promise<void> {
  return insertEvents(
    scope,
    added.map((event, at) => ({ ...event, seq: at + 1 })),
  );
}

/** Oldest first. */
export function historyOf(scope: Scope, subjects: readonly string[]): Promise<StoredEvent[]> {
  return selectEvents(scope).where(anyOf(events.subject, subjects)).orderBy(asc(events.seq));
}

/** Newest first, starting below `before`. */
export function latestEvents(scope: Scope, page: { before?: number; limit: number }): Promise<StoredEvent[]> {
  return selectEvents(scope)
    .where(and(page.before === undefined ? undefined : lt(events.seq, page.before)))
    .orderBy(desc(events.seq))
    .limit(page.limit);
}

/** Only erasing changes an event. */
export async function rewriteEvent(
  scope: Scope,
  seq: number,
  text: Pick<StoredEvent, 'args' | 'detail'>,
): Promise<void> {
  await scope.db.update(events).set(text).where(eq(events.seq, seq));
}
