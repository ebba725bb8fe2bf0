import { sql } from 'drizzle-orm';
import { customType, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { orgId, tenantPolicy } from './tenancy.ts';

// The search index. All of it is derived from the records, and is rebuilt when its version changes.

const bytes = customType<{ data: Uint8Array }>({ dataType: () => 'bytea' });
/** Compared byte by byte, which is faster than by a language's rules, and the same on every server. */
const term = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** Which records hold a term, packed, with a row for each block of records (see `search/postings.ts`). */
export const postings = pgTable(
  'postings',
  {
    orgId: orgId(),
    term: term('term').notNull(),
    block: integer('block').notNull(),
    entries: bytes('entries').notNull(),
  },
  (t) => [primaryKey({ columns: [t.orgId, t.term, t.block] }), tenantPolicy()],
);

/** The terms that a record is filed under, so that it can be taken out again. */
export const filings = pgTable(
  'filings',
  { orgId: orgId(), seq: integer('seq').notNull(), terms: text('terms').array().notNull() },
  (t) => [primaryKey({ columns: [t.orgId, t.seq] }), tenantPolicy()],
);

/** The organization's words as they are spelt, for correcting typos. */
export const vocabulary = pgTable(
  'vocabulary',
  {
    orgId: orgId(),
    term: term('term').notNull(),
    word: term('word').notNull(),
    /** A column, because row-level security keeps a query from using an index on the expression. */
    backwards: term('backwards').generatedAlwaysAs(sql`reverse(word)`),
  },
  (t) => [
    primaryKey({ columns: [t.orgId, t.term, t.word] }),
    index('vocabulary_by_start').on(t.orgId, t.word),
    index('vocabulary_by_end').on(t.orgId, t.backwards),
    tenantPolicy(),
  ],
);
