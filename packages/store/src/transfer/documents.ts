import { eq, sql } from 'drizzle-orm';
import type { StoredDocument } from '../documents.ts';
import { documents, records } from '../schema/records.ts';
import { anyOf, inChunks, type Scope } from '../scope.ts';

export type Document = Omit<StoredDocument, 'orgId'>;

export interface ImportedFile {
  recordId: string;
  fileKey: string;
  summary: string;
  erased: boolean;
}

/** Every file imported so far, without its text, oldest first. */
export function importedFiles(scope: Scope): Promise<ImportedFile[]> {
  return scope.db
    .select({ recordId: records.id, fileKey: documents.fileKey, summary: records.summary, erased: records.erased })
    .from(documents)
    .innerJoin(records, eq(records.id, documents.recordId))
    .orderBy(records.seq);
}

export function documentsOf(scope: Scope, recordIds: readonly string[]): Promise<Document[]> {
  return scope.db
    .select({ recordId: documents.recordId, fileKey: documents.fileKey, file: documents.file, text: documents.text })
    .from(documents)
    .where(anyOf(documents.recordId, recordIds));
}

export async function saveDocuments(scope: Scope, saved: readonly Document[]): Promise<void> {
  const set = { fileKey: sql`excluded.file_key`, file: sql`excluded.file`, text: sql`excluded.text` };
  for (const chunk of inChunks(saved)) {
    await scope.db
      .insert(documents)
      .values(chunk)
      .onConflictDoUpdate({ target: [documents.orgId, documents.recordId], set });
  }
}

export async function rekeyDocument(scope: Scope, recordId: string, fileKey: string): Promise<void> {
  await scope.db.update(documents).set({ fileKey }).where(eq(documents.recordId, recordId));
}

export async function deleteDocuments(scope: Scope, recordIds: readonly string[]): Promise<void> {
  if (recordIds.length > 0) await scope.db.delete(documents).where(anyOf(documents.recordId, recordIds));
}
