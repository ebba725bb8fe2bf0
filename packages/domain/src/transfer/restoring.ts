import { appendEvents } from '@onrecord/store/events';
import { listMembers } from '@onrecord/store/members';
import { insertReadings, saveNumber } from '@onrecord/store/numbers';
import { updateOrganization } from '@onrecord/store/organizations';
import { insertRecords } from '@onrecord/store/records';
import type { Scope } from '@onrecord/store/scope';
import { insertAuthors } from '@onrecord/store/transfer/authors';
import { saveDocuments } from '@onrecord/store/transfer/documents';
import { isEmpty } from '@onrecord/store/transfer/everything';
import { type Call, type Caller, type Context, recordEvents, requireAdmin, writing } from '../call.ts';
import { Refusal } from '../refusal.ts';
import { indexRecords } from '../search/indexing.ts';
import { type Checked, checkExport, type Entry, type ExportFile, entriesIn } from './checking.ts';

const ROWS_AT_ONCE = 500;
const CHARACTERS_AT_ONCE = 4_000_000;

export interface RestoreReport {
  restored: Checked['counts'];
}

async function requireEmpty(scope: Scope): Promise<void> {
  if (await isEmpty(scope)) return;
  throw new Refusal(
    'conflict',
    'Nothing was restored: this organization is not empty. Create a new organization, and restore into that.',
  );
}

/** Refuses at once what no file could change, so that nobody uploads one in vain. */
export async function requireRestorable(context: Context, caller: Caller): Promise<void> {
  requireAdmin(caller, 'restore an export');
  await writing(context, caller, ({ scope }) => requireEmpty(scope));
}

async function* inBatches(entries: AsyncIterable<Entry>): AsyncGenerator<Entry[]> {
  let batch: Entry[] = [];
  let characters = 0;
  for await (const entry of entries) {
    batch.push(entry);
    characters += JSON.stringify(entry.row).length;
    if (batch.length < ROWS_AT_ONCE && characters < CHARACTERS_AT_ONCE) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  yield batch;
}

async function writeEntries(scope: Scope, open: ExportFile): Promise<void> {
  let seq = 0;
  for await (const batch of inBatches(entriesIn(open))) {
    const readings = batch.flatMap(({ section, row }) => (section === 'readings' ? [{ ...row, by: null }] : []));
    const events = batch.flatMap(({ section, row }) => (section === 'events' ? [row] : []));
    const records = batch.flatMap(({ section, row }) =>
      section === 'records' ? [{ ...row, seq: ++seq, retryKey: null }] : [],
    );
    const documents = records.flatMap(({ id, fingerprint, file, document }) =>
      fingerprint === null ? [] : [{ recordId: id, fileKey: fingerprint, file, text: document }],
    );
    await Promise.all([insertReadings(scope, readings), appendEvents(scope, events), insertRecords(scope, records)]);
    await saveDocuments(scope, documents);
    const indexed = records.map((after) => ({ after, document: after.document ?? undefined }));
    if (indexed.length > 0) await indexRecords(scope, indexed);
  }
}

async function write(call: Call, open: ExportFile, { organization, members, numbers, counts }: Checked): Promise<void> {
  const { scope } = call;
  await requireEmpty(scope);
  const here = new Set((await listMembers(scope)).map(({ id }) => id));
  if (members.some(({ id }) => here.has(id))) {
    throw new Refusal(
      'conflict',
      'Nothing was restored: this export came from this very organization, or was restored into it before.',
    );
  }
  await updateOrganization(scope, { timeZone: organization.time_zone });
  await insertAuthors(scope, members);
  for (const number of numbers) await saveNumber(scope, number);
  await writeEntries(scope, open);
  const args = { from: organization.name, ...counts };
  await recordEvents(call, [{ subject: scope.orgId, action: 'export_restored', args }]);
}

/** Brings a JSON export back whole or not at all. Its authors come as members that nobody can sign in as. */
export async function restoreExport(context: Context, caller: Caller, open: ExportFile): Promise<RestoreReport> {
  await requireRestorable(context, caller);
  const checked = await checkExport(open);
  await writing(context, caller, (call) => write(call, open, checked));
  return { restored: checked.counts };
}
