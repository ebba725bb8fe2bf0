import { and, asc, count, desc, gt, lte, type SQL, sql } from 'drizzle-orm';
import { matching, type StoredRecord, selectRecords } from './records.ts';
import { records, type Verdict } from './schema/records.ts';
import { anyOf, type Scope } from './scope.ts';

export const QUEUES = ['due', 'upcoming', 'waiting_for_number', 'to_decide', 'suggestions'] as const;
export type Queue = (typeof QUEUES)[number];

/** Whose work to list: the authors of decisions, and the member asked to decide. Without them, everyone's. */
export interface Whose {
  authorIds?: readonly string[];
  deciderId?: string;
}

/** Counting stops here, so that a review costs the same in any size of organization. */
export const MOST_COUNTED = 200;

// The conditions of partial indexes are spelled out, since a prepared plan can't use one on a parameter's word.
const unjudged = sql`${records.status} = 'active' and ${records.verdict} is null`;

function definition(queue: Queue, { authorIds, deciderId }: Whose, today: string): { where?: SQL; order: SQL } {
  const theirs = matching({ authorIds });
  switch (queue) {
    case 'due':
      return { where: and(unjudged, theirs, lte(records.judgeBy, today)), order: asc(records.judgeBy) };
    case 'upcoming':
      return { where: and(unjudged, theirs, gt(records.judgeBy, today)), order: asc(records.judgeBy) };
    case 'waiting_for_number':
      return { where: and(unjudged, theirs, sql`${records.unknownMetric} is not null`), order: desc(records.seq) };
    case 'to_decide': {
      const asked = deciderId ? sql`${records.deciderId} = ${deciderId}` : undefined;
      return {
        where: and(sql`${records.status} = 'open' and ${records.decider} is not null`, asked),
        order: asc(records.seq),
      };
    }
    case 'suggestions': {
      const aboutTheirs =
        authorIds &&
        anyOf(sql`(select author_id from records decision where decision.id = ${records.suggestedFor})`, authorIds);
      return {
        where: and(sql`${records.status} = 'suggested'`, aboutTheirs),
        order: sql`${records.on} desc, ${records.seq} desc`,
      };
    }
  }
}

export function listQueue(
  scope: Scope,
  queue: Queue,
  whose: Whose,
  today: string,
  limit: number,
): Promise<StoredRecord[]> {
  const { where, order } = definition(queue, whose, today);
  return selectRecords(scope).where(where).orderBy(order).limit(limit);
}

export async function countQueue(scope: Scope, queue: Queue, whose: Whose, today: string): Promise<number> {
  const { where, order } = definition(queue, whose, today);
  const some = scope.db
    .select({ one: sql`1` })
    .from(records)
    .where(where)
    .orderBy(order)
    .limit(MOST_COUNTED)
    .as('some');
  const [counted] = await scope.db.select({ found: count() }).from(some);
  return counted?.found ?? 0;
}

/** Due decisions of this member and, if `ofLeavers`, of everyone who is no longer a member. Runs with every call. */
export async function countDue(scope: Scope, memberId: string, ofLeavers: boolean, today: string): Promise<number> {
  const [counted] = await scope.db.execute<{ found: number }>(sql`
    select count(*)::int as found from (
      select from members, lateral (
        select from records
        where author_id = members.id and status = 'active' and verdict is null and judge_by <= ${today}
        order by judge_by limit ${sql.raw(String(MOST_COUNTED))}) due
      where members.id = ${memberId} or (${ofLeavers}::boolean and (removed_at is not null or person_id is null))
      limit ${sql.raw(String(MOST_COUNTED))}) counted`);
  return counted?.found ?? 0;
}

export async function countVerdicts(scope: Scope): Promise<Record<Verdict, number>> {
  const rows = await scope.db
    .select({ verdict: records.verdict, found: count() })
    .from(records)
    .where(sql`${records.verdict} is not null and ${records.status} <> 'retracted'`)
    .groupBy(records.verdict);
  const of = (verdict: Verdict): number => rows.find((row) => row.verdict === verdict)?.found ?? 0;
  return { worked: of('worked'), mixed: of('mixed'), failed: of('failed'), unclear: of('unclear') };
}

/** Every suggestion ever raised about these decisions. */
export function suggestionsFor(scope: Scope, decisionIds: readonly string[]): Promise<StoredRecord[]> {
  return selectRecords(scope).where(anyOf(records.suggestedFor, decisionIds));
}
