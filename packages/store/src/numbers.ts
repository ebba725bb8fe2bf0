import { and, asc, desc, eq, getTableColumns, ne, type SQL, sql } from 'drizzle-orm';
import { insertOnce, selectOnce } from './built-once.ts';
import { type StoredRecord, selectRecords } from './records.ts';
import { numbers, readings } from './schema/numbers.ts';
import { members } from './schema/organizations.ts';
import { records } from './schema/records.ts';
import { anyOf, type Scope } from './scope.ts';

export type StoredNumber = Omit<typeof numbers.$inferSelect, 'orgId'>;
export type StoredReading = Omit<typeof readings.$inferSelect, 'orgId'> & { by: string | null };

const { orgId: _, ...readingColumns } = getTableColumns(readings);
const isCurrent = sql`${readings.status} = 'current'`;

function selectReadings(scope: Scope) {
  return scope.db
    .select({ ...readingColumns, by: members.name })
    .from(readings)
    .leftJoin(members, eq(members.id, readings.authorId));
}

export function listNumbers(scope: Scope): Promise<StoredNumber[]> {
  return scope.db
    .select({ id: numbers.id, name: numbers.name, unit: numbers.unit, aliases: numbers.aliases })
    .from(numbers)
    .orderBy(asc(numbers.name));
}

export async function saveNumber(scope: Scope, number: StoredNumber): Promise<void> {
  await scope.db
    .insert(numbers)
    .values(number)
    .onConflictDoUpdate({ target: [numbers.orgId, numbers.id], set: { unit: number.unit, aliases: number.aliases } });
}

const series = selectOnce(({ db }) =>
  db
    .select({ on: readings.on, value: readings.value })
    .from(readings)
    .where(and(eq(readings.metric, sql.placeholder('metric')), isCurrent))
    .orderBy(asc(readings.on)),
);

/** The value that counts for each day, oldest first. */
export function seriesOf(scope: Scope, metric: string): Promise<{ on: string; value: number }[]> {
  return series(scope, { metric });
}

/** Corrected and retracted ones too, newest first. */
export function latestReadings(scope: Scope, metric: string, limit: number): Promise<StoredReading[]> {
  return selectReadings(scope)
    .where(eq(readings.metric, metric))
    .orderBy(desc(readings.on), desc(readings.revision))
    .limit(limit);
}

/** Every revision on these days, oldest first. */
export function readingsOn(scope: Scope, metric: string, days: readonly string[]): Promise<StoredReading[]> {
  return selectReadings(scope)
    .where(and(eq(readings.metric, metric), anyOf(readings.on, days)))
    .orderBy(asc(readings.revision));
}

export async function findReading(scope: Scope, id: string): Promise<StoredReading | undefined> {
  return (await selectReadings(scope).where(eq(readings.id, id)))[0];
}

export const insertReadings: (scope: Scope, added: readonly StoredReading[]) => Promise<void> = insertOnce(readings);

export async function markReadings(
  scope: Scope,
  ids: readonly string[],
  status: StoredReading['status'],
  reason?: string,
): Promise<void> {
  if (ids.length > 0) await scope.db.update(readings).set({ status, reason }).where(anyOf(readings.id, ids));
}

/** The names that decisions give to numbers which the organization doesn't know, at one step in the index each. */
export async function unknownNames(scope: Scope): Promise<string[]> {
  const rows = await scope.db.execute<{ name: string }>(sql`
    with recursive names as (
      select min(unknown_metric) as name from records
      union all
      select (select min(unknown_metric) from records where unknown_metric > name) from names where name is not null
    ) select name from names where name is not null`);
  return rows.map(({ name }) => name);
}

export async function decisionsWaitingFor(
  scope: Scope,
  names: readonly string[],
  limit?: number,
): Promise<StoredRecord[]> {
  const query = selectRecords(scope).where(and(anyOf(records.unknownMetric, names), ne(records.status, 'retracted')));
  return (await (limit ? query.limit(limit) : query)).sort((a, b) => a.seq - b.seq);
}

export type NearbyDecision = Pick<StoredRecord, 'id' | 'summary' | 'on'>;

const othersWithin = (days: SQL, order: SQL) =>
  selectOnce(({ db }) =>
    db
      .select({ id: records.id, summary: records.summary, on: records.on })
      .from(records)
      .where(
        and(
          eq(records.metric, sql.placeholder('metric')),
          days,
          ne(records.id, sql.placeholder('id')),
          ne(records.status, 'retracted'),
        ),
      )
      .orderBy(order)
      .limit(sql.placeholder('limit')),
  );
const [from, on, to] = ['from', 'on', 'to'].map(sql.placeholder);
const SIDES = [
  othersWithin(sql`${records.on} between ${from} and ${on}`, desc(records.on)),
  othersWithin(sql`${records.on} > ${on} and ${records.on} <= ${to}`, asc(records.on)),
];

/** Up to `limit` other decisions on the same number on each side of this one's day, within the period. */
export async function decisionsAround(
  scope: Scope,
  { id, on, metric }: { id: string; on: string; metric: string },
  period: { from: string; to: string },
  limit: number,
): Promise<NearbyDecision[]> {
  return (await Promise.all(SIDES.map((side) => side(scope, { id, on, metric, ...period, limit })))).flat();
}

/** The newest active decisions that want this number to move. */
export function decisionsWatching(scope: Scope, metric: string, limit: number): Promise<StoredRecord[]> {
  return selectRecords(scope)
    .where(
      and(eq(records.metric, metric), sql`${records.status} || '' = 'active' and ${records.direction} is not null`),
    )
    .orderBy(desc(records.on))
    .limit(limit);
}
