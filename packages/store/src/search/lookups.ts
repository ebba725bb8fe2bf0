import { type SQL, sql } from 'drizzle-orm';
import { type Select, selectOnce } from '../built-once.ts';
import { matching, narrows, type RecordFilter, type StoredRecord } from '../records.ts';
import { records } from '../schema/records.ts';
import { anyOf, type Scope } from '../scope.ts';

/** Under row-level security LIKE can't use an index, so each pattern also becomes a range. */
const WORDS_LIKE = `select distinct word, term from unnest((select $1::text[])) as pattern,
  substring(pattern from '^[^%_]+') as head, reverse(substring(pattern from '^%(.+)')) as tail,
  lateral (
    select word, term from vocabulary where word between head and head || chr(1114111) and word like pattern
    union all
    select word, term from vocabulary where backwards between tail and tail || chr(1114111)
    offset 0) as fitting`;

/** The organization's words that fit any of these LIKE patterns, each of which starts or ends with a letter. */
export async function wordsLike(scope: Scope, patterns: readonly string[]): Promise<{ word: string; term: string }[]> {
  return (await scope.send({ sql: WORDS_LIKE, params: [patterns] })) as { word: string; term: string }[];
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

function selectLinks({ db }: Pick<Scope, 'db'>, filter: RecordFilter, which: SQL): Select<Link> & Promise<Link[]> {
  return db
    .select({
      seq: records.seq,
      id: records.id,
      status: records.status,
      next: sql<string | null>`coalesce(${records.replacedBy}, ${records.decisionId})`,
      shown: sql<boolean>`coalesce(${matching(filter)}, false)`,
    })
    .from(records)
    .where(which);
}

const unfiltered = selectOnce((scope) => selectLinks(scope, {}, anyOf(records.seq, sql.placeholder('seqs'))));

export function linksBySeq(scope: Scope, filter: RecordFilter, seqs: readonly number[]): Promise<Link[]> {
  return narrows(filter) ? selectLinks(scope, filter, anyOf(records.seq, seqs)) : unfiltered(scope, { seqs });
}

export function linksById(scope: Scope, filter: RecordFilter, ids: readonly string[]): Promise<Link[]> {
  return selectLinks(scope, filter, anyOf(records.id, ids));
}
