import { asc, gt, sql } from 'drizzle-orm';
import { type StoredRecord, selectRecords } from '../records.ts';
import { events } from '../schema/events.ts';
import { numbers, readings } from '../schema/numbers.ts';
import { documents, records } from '../schema/records.ts';
import { anyOf, inChunks, type Scope } from '../scope.ts';
import { type Document, documentsOf } from './documents.ts';

// Each of these holds one page at a time, however large the organization is.

const PAGE = 500;
/** A document can be 1 MB. */
const DOCUMENTS_AT_ONCE = 20;

async function* paged<Row>(pageAfter: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let page = await pageAfter(undefined); page.length > 0; page = await pageAfter(page.at(-1))) yield page;
}

function recordPages(scope: Scope): AsyncGenerator<StoredRecord[]> {
  return paged((last: StoredRecord | undefined) =>
    selectRecords(scope)
      .where(gt(records.seq, last?.seq ?? 0))
      .orderBy(asc(records.seq))
      .limit(PAGE),
  );
}

/** In the order they were written, each with the file it was imported from. */
export async function* everyRecord(scope: Scope): AsyncGenerator<{ record: StoredRecord; document?: Document }> {
  for await (const page of recordPages(scope)) {
    const ids = page.map(({ id }) => id);
    const found = await scope.db
      .select({ id: documents.recordId })
      .from(documents)
      .where(anyOf(documents.recordId, ids));
    const imported = new Set(found.map(({ id }) => id));
    for (const part of inChunks(page, imported.size > DOCUMENTS_AT_ONCE ? DOCUMENTS_AT_ONCE : PAGE)) {
      const wanted = part.map(({ id }) => id).filter((id) => imported.has(id));
      const texts = wanted.length > 0 ? await documentsOf(scope, wanted) : [];
      for (const record of part) yield { record, document: texts.find(({ recordId }) => recordId === record.id) };
    }
  }
}

type ReadingRow = typeof readings.$inferSelect;

/** By number and day, corrected and retracted ones included. */
export async function* everyReading(scope: Scope): AsyncGenerator<ReadingRow> {
  const { metric, on, revision } = readings;
  const pages = paged((last: ReadingRow | undefined) =>
    scope.db
      .select()
      .from(readings)
      .where(last && sql`(${metric}, ${on}, ${revision}) > (${last.metric}, ${last.on}, ${last.revision})`)
      .orderBy(metric, on, revision)
      .limit(PAGE),
  );
  for await (const page of pages) yield* page;
}

type EventRow = typeof events.$inferSelect;

export async function* everyEvent(scope: Scope): AsyncGenerator<EventRow> {
  const pages = paged((last: EventRow | undefined) =>
    scope.db
      .select()
      .from(events)
      .where(gt(events.seq, last?.seq ?? 0))
      .orderBy(asc(events.seq))
      .limit(PAGE),
  );
  for await (const page of pages) yield* page;
}

/** It has no record and no number, whatever members it has. */
export async function isEmpty(scope: Scope): Promise<boolean> {
  const found = await Promise.all([
    scope.db.select({ id: records.id }).from(records).limit(1),
    scope.db.select({ id: numbers.id }).from(numbers).limit(1),
  ]);
  return found.flat().length === 0;
}
