import { and, asc, gt, isNotNull, type SQL, sql } from 'drizzle-orm';
import { listed, matching, type RecordFilter, type StoredRecord, selectRecords } from '../records.ts';
import { documents, records } from '../schema/records.ts';
import { vocabulary } from '../schema/search.ts';
import { anyOf, type Scope } from '../scope.ts';

/** The organization's words that could be a slip or two away from any of these, or another form of one. */
export function wordsResembling(scope: Scope, typed: readonly string[]): Promise<{ word: string; term: string }[]> {
  // A slip leaves the start or the end of a word as it was. In a short word, that may be only a letter of each.
  const patterns = typed.flatMap((word) => [
    `${word.slice(0, word.length < 7 ? 2 : 3)}%`,
    `%${word.slice(-3)}`,
    ...(word.length < 7 ? [`${word[0]}_${word[1]}%`, `${word[1]}${word[0]}%`, `${word[0]}%${word.at(-1)}`] : []),
  ]);
  return scope.db
    .select({ word: vocabulary.word, term: vocabulary.term })
    .from(vocabulary)
    .where(sql`${vocabulary.word} like any(${sql.param(patterns)}::text[])`);
}

/** What ranking needs to know of a match, before any text is loaded. */
export interface Link {
  seq: number;
  id: string;
  status: StoredRecord['status'];
  /** The record that stands in its place: a decided proposal's decision, or a replaced decision's successor. */
  next: string | null;
  /** It passes the filter, and may be listed. */
  shown: boolean;
}

function selectLinks(scope: Scope, filter: RecordFilter, which: SQL): Promise<Link[]> {
  return scope.db
    .select({
      seq: records.seq,
      id: records.id,
      status: records.status,
      next: sql<string | null>`coalesce(${records.replacedBy}, ${records.decisionId})`,
      shown: sql<boolean>`coalesce(${and(matching(filter), filter.status ? undefined : listed)}, false)`,
    })
    .from(records)
    .where(which);
}

export function linksBySeq(scope: Scope, filter: RecordFilter, seqs: readonly number[]): Promise<Link[]> {
  return selectLinks(scope, filter, anyOf(records.seq, seqs));
}

export function linksById(scope: Scope, filter: RecordFilter, ids: readonly string[]): Promise<Link[]> {
  return selectLinks(scope, filter, anyOf(records.id, ids));
}

export async function documentTexts(scope: Scope, recordIds: readonly string[]): Promise<Map<string, string | null>> {
  const rows = await scope.db
    .select({ id: documents.recordId, text: documents.text })
    .from(documents)
    .where(and(anyOf(documents.recordId, recordIds), isNotNull(documents.text)));
  return new Map(rows.map(({ id, text }) => [id, text]));
}

export function recordsAfter(scope: Scope, seq: number, limit: number): Promise<StoredRecord[]> {
  return selectRecords(scope).where(gt(records.seq, seq)).orderBy(asc(records.seq)).limit(limit);
}
