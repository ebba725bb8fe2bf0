import { eq } from 'drizzle-orm';
import { documents } from './schema/records.ts';
import type { Scope } from './scope.ts';

export type StoredDocument = typeof documents.$inferSelect;

export async function documentOf(scope: Scope, recordId: string): Promise<StoredDocument | undefined> {
  return (await scope.db.select().from(documents).where(eq(documents.recordId, recordId)))[0];
}

export async function eraseDocument(scope: Scope, recordId: string): Promise<void> {
  await scope.db.update(documents).set({ file: null, text: null }).where(eq(documents.recordId, recordId));
}
