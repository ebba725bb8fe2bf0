import { csvHeader, csvRow } from '@onrecord/formats/export/csv';
import { writeExport } from '@onrecord/formats/export/json';
import { markdownFile } from '@onrecord/formats/export/markdown';
import { listMembers } from '@onrecord/store/members';
import { listNumbers } from '@onrecord/store/numbers';
import type { Scope } from '@onrecord/store/scope';
import { everyEvent, everyReading, everyRecord } from '@onrecord/store/transfer/everything';
import { type Caller, type Context, requireAdmin } from '../call.ts';
import { wholeView } from '../records/view.ts';
import { type Row, type Section, toEntry } from './entries.ts';

/** What an export is read from: the organization at one moment. */
export interface Snapshot {
  scope: Scope;
  caller: Caller;
  now: Date;
  publicUrl: string;
}

/** `work` holds a database connection, so it must not wait for a client. */
export function exporting<T>(context: Context, caller: Caller, work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  requireAdmin(caller, 'export the organization');
  const { store, publicUrl } = context;
  return store.snapshot(caller.orgId, (scope) => work({ scope, caller, now: context.now(), publicUrl }));
}

async function* entries<S extends Section>(
  section: S,
  rows: Iterable<Row<S>> | AsyncIterable<Row<S>>,
): AsyncGenerator<object> {
  for await (const row of rows) yield toEntry(section, row);
}

async function* recordRows(scope: Scope): AsyncGenerator<Row<'records'>> {
  for await (const { record, document } of everyRecord(scope)) {
    const { file = null, fileKey = null, text = null } = document ?? {};
    yield { ...record, file, fingerprint: fileKey, document: text };
  }
}

/** Everything but the ways in: no account, token, connection or invitation. */
export async function* asJson({ scope, caller, now }: Snapshot): AsyncGenerator<string> {
  const [members, numbers] = await Promise.all([listMembers(scope), listNumbers(scope)]);
  yield* writeExport(
    { exported_at: now, organization: { name: caller.orgName, time_zone: caller.timeZone } },
    {
      members: entries('members', members),
      numbers: entries('numbers', numbers),
      readings: entries('readings', everyReading(scope)),
      records: entries('records', recordRows(scope)),
      events: entries('events', everyEvent(scope)),
    },
  );
}

export async function* asCsv({ scope, publicUrl }: Snapshot): AsyncGenerator<string> {
  yield csvHeader();
  for await (const { record, document } of everyRecord(scope)) {
    yield csvRow({ ...wholeView(record, publicUrl), file: document?.file ?? undefined });
  }
}

export async function* asMarkdown({ scope, publicUrl }: Snapshot): AsyncGenerator<{ path: string; text: string }> {
  for await (const { record, document } of everyRecord(scope)) {
    const source = { file: document?.file ?? undefined, document: document?.text ?? undefined };
    yield markdownFile({ ...wholeView(record, publicUrl), ...source });
  }
}
