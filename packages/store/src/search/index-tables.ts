import { sql } from 'drizzle-orm';
import { insertOnce } from '../built-once.ts';
import { filings, postings, vocabulary } from '../schema/search.ts';
import { anyOf, type Scope } from '../scope.ts';
import { ENTRY_BYTES, entryInHex, RECORDS_PER_BLOCK, SEQ_BYTES, seqInHex } from './postings.ts';

/** How one record goes into the index. */
export interface Filing {
  seq: number;
  terms: Map<string, { weight: number; marks: number }>;
  /** Words as spelt, each with its term. */
  spellings: Map<string, string>;
}

const insertFilings = insertOnce(filings);

export async function addToIndex(scope: Scope, added: readonly Filing[]): Promise<void> {
  if (added.length === 0) return;
  const rows = new Map<string, { term: string; block: number; entries: string }>();
  for (const { seq, terms } of added) {
    const block = Math.floor(seq / RECORDS_PER_BLOCK);
    for (const [term, held] of terms) {
      const key = `${block} ${term}`;
      rows.set(key, { term, block, entries: (rows.get(key)?.entries ?? '') + entryInHex({ seq, ...held }) });
    }
  }
  const column = (name: 'term' | 'block' | 'entries'): unknown =>
    sql.param(Array.from(rows.values(), (row) => row[name]));
  const spellings = new Map(added.flatMap((filing) => [...filing.spellings]));

  await Promise.all([
    scope.db.execute(sql`
      insert into postings (term, block, entries)
      select term, block, decode(entries, 'hex')
      from unnest(${column('term')}::text[], ${column('block')}::int[], ${column('entries')}::text[])
        as added (term, block, entries)
      on conflict (org_id, term, block) do update set entries = postings.entries || excluded.entries`),
    scope.db.execute(sql`
      insert into vocabulary (word, term)
      select * from unnest(${sql.param([...spellings.keys()])}::text[], ${sql.param([...spellings.values()])}::text[])
      on conflict do nothing`),
    insertFilings(
      scope,
      added.map(({ seq, terms }) => ({ seq, terms: [...terms.keys()] })),
    ),
  ]);
}

/** Leaves nothing of these records in the index: no entry, and no word that only they held. */
export async function removeFromIndex(scope: Scope, seqs: readonly number[]): Promise<void> {
  if (seqs.length === 0) return;
  const theirs = anyOf(filings.seq, seqs);
  const perBlock = sql.raw(String(RECORDS_PER_BLOCK));
  const theirRows = sql`(term, block) in (select unnest(terms), seq / ${perBlock} from filings where ${theirs})`;
  const [entryBytes, seqBytes] = [ENTRY_BYTES, SEQ_BYTES].map((bytes) => sql.raw(String(bytes)));
  await Promise.all([
    scope.db.execute(sql`
      update postings set entries = (
        select coalesce(string_agg(substr(whole, at, ${entryBytes}), ''), '')
        from (select entries || '' offset 0) as unpacked (whole), generate_series(1, length(whole), ${entryBytes}) as at
        where encode(substr(whole, at, ${seqBytes}), 'hex') <> all(${sql.param(seqs.map(seqInHex))}::text[]))
      where ${theirRows}`),
    scope.db.execute(sql`delete from postings where ${theirRows} and entries = ''`),
    scope.db.execute(sql`
      delete from vocabulary
      where term = any(array(select unnest(terms) from filings where ${theirs}))
        and not exists (select from postings where postings.term = vocabulary.term offset 0)`),
    scope.db.delete(filings).where(theirs),
  ]);
}

export async function clearIndex(scope: Scope): Promise<void> {
  await Promise.all([postings, filings, vocabulary].map((table) => scope.db.delete(table)));
}
