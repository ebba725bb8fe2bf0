import { and, desc, eq, getTableColumns, gte, inArray, lte, type SQL, sql } from 'drizzle-orm';
import { insertOnce, selectOnce } from './built-once.ts';
import { members } from './schema/organizations.ts';
import { type Kind, records, type Status } from './schema/records.ts';
import { anyOf, type Scope } from './scope.ts';

/** `by` is the author's name. */
export type StoredRecord = Omit<typeof records.$inferSelect, 'orgId'> & { by: string | null };

export interface RecordFilter {
  kind?: Kind;
  status?: Status;
  authorIds?: readonly string[];
  since?: string;
  until?: string;
}

/** A record's place in the timeline, which runs newest first. */
export interface Position {
  on: string;
  seq: number;
}

const { orgId: _, ...columns } = getTableColumns(records);

export function selectRecords({ db }: Pick<Scope, 'db'>) {
  return db
    .select({ ...columns, by: members.name })
    .from(records)
    .leftJoin(members, eq(members.id, records.authorId));
}

export function matching({ kind, status, authorIds, since, until }: RecordFilter): SQL {
  // Postgres reads an index in order for one author, but not for a list of one.
  const [onlyAuthor] = authorIds?.length === 1 ? authorIds : [];
  const byAuthor = onlyAuthor ? eq(records.authorId, onlyAuthor) : authorIds && anyOf(records.authorId, authorIds);
  return (
    and(
      kind && eq(records.kind, kind),
      status && eq(records.status, status),
      byAuthor,
      since ? gte(records.on, since) : undefined,
      until ? lte(records.on, until) : undefined,
    ) ?? sql`true`
  );
}

/** The records that lists show when no status is asked for. A decided proposal appears as its decision. */
export const LISTED: readonly Status[] = ['active', 'replaced', 'open', 'dropped'];

export const listed: SQL = inArray(records.status, [...LISTED]).inlineParams();

const newestFirst: SQL[] = [desc(records.on), desc(records.seq)];

const withIds = selectOnce((scope) => selectRecords(scope).where(anyOf(records.id, sql.placeholder('ids'))));

export function findRecords(scope: Scope, ids: readonly string[]): Promise<StoredRecord[]> {
  return withIds(scope, { ids });
}

export async function findRecord(scope: Scope, id: string): Promise<StoredRecord | undefined> {
  return (await findRecords(scope, [id]))[0];
}

const withSeqs = selectOnce((scope) => selectRecords(scope).where(anyOf(records.seq, sql.placeholder('seqs'))));

export async function recordsBySeq(scope: Scope, seqs: readonly number[]): Promise<StoredRecord[]> {
  return seqs.length > 0 ? withSeqs(scope, { seqs }) : [];
}

/** Newest first. Any status can be asked for here, so a caller keeps out those that must not show. */
export function listRecords(
  scope: Scope,
  filter: RecordFilter & { metric?: string },
  page: { after?: Position; limit: number },
): Promise<StoredRecord[]> {
  const { after, limit } = page;
  return selectRecords(scope)
    .where(
      and(
        matching(filter),
        filter.status ? undefined : listed,
        filter.metric === undefined ? undefined : eq(records.metric, filter.metric),
        after && sql`(${records.on}, ${records.seq}) < (${after.on}, ${after.seq})`,
      ),
    )
    .orderBy(...newestFirst)
    .limit(limit);
}

const underKey = selectOnce((scope) =>
  selectRecords(scope).where(
    and(
      eq(records.retryKey, sql.placeholder('retryKey')),
      // Written so that no index on them tempts the planner away from the one on the key.
      sql`${records.authorId} || '' = ${sql.placeholder('authorId')} and ${records.status} || '' in ('active', 'open')`,
      gte(records.createdAt, sql.placeholder('since')),
    ),
  ),
);

/** What an author reported under this key since `since`, and is still active or open. Newest first. */
export async function recentlyReported(
  scope: Scope,
  authorId: string,
  retryKey: string,
  since: Date,
): Promise<StoredRecord[]> {
  return (await underKey(scope, { authorId, retryKey, since: since.toISOString() })).sort((a, b) => b.seq - a.seq);
}

const highestSeq = selectOnce(({ db }) => db.select({ seq: sql<number>`coalesce(max(seq), 0)` }).from(records));

/** The highest `seq` so far. Writes take turns, so the next record may take the one above. */
export async function lastSeq(scope: Scope): Promise<number> {
  return (await highestSeq(scope))[0]?.seq ?? 0;
}

export const insertRecords: (scope: Scope, added: readonly StoredRecord[]) => Promise<void> = insertOnce(records);

export async function updateRecord(scope: Scope, { id, seq: _seq, by: _by, ...fields }: StoredRecord): Promise<void> {
  await scope.db.update(records).set(fields).where(eq(records.id, id));
}

/** The records that took text from any of these. */
export function copiesOf(scope: Scope, ids: readonly string[]): Promise<StoredRecord[]> {
  return selectRecords(scope).where(sql`${records.copiedFrom} ?| ${sql.param(ids)}`);
}

/** At most one, except among imported files, which can name one successor for several decisions. */
export function replacedBy(scope: Scope, id: string): Promise<StoredRecord[]> {
  return selectRecords(scope).where(eq(records.replacedBy, id));
}

/** The decisions that a decision replaced and was replaced by, itself included, oldest first. */
export async function chainThrough(scope: Scope, id: string): Promise<StoredRecord[]> {
  const found = await selectRecords(scope).where(
    sql`${records.id} = any(array(
      with recursive chain as (
        select id, replaces, replaced_by from records where id = ${id}
        union
        select next.id, next.replaces, next.replaced_by
        from chain join records next on next.id = any(array[chain.replaces, chain.replaced_by])
      ) select id from chain))`,
  );
  // Walked outwards from this one, because imported files can name one successor for several decisions.
  const unvisited = new Map(found.map((record) => [record.id, record]));
  const follow = (from: string | null | undefined, link: 'replaces' | 'replacedBy'): StoredRecord[] => {
    const visited: StoredRecord[] = [];
    for (let next = unvisited.get(from ?? ''); next; next = unvisited.get(next[link] ?? '')) {
      unvisited.delete(next.id);
      visited.push(next);
    }
    return visited;
  };
  const onwards = follow(id, 'replacedBy');
  return [...follow(onwards[0]?.replaces, 'replaces').reverse(), ...onwards];
}
