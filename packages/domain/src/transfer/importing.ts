import { type Adr, type AdrFile, asFolder, type ReadFile, readAdr, type SkippedFile } from '@onrecord/formats/adr';
import { paced } from '@onrecord/formats/pacing';
import { findRecords, type StoredRecord } from '@onrecord/store/records';
import { inChunks } from '@onrecord/store/scope';
import {
  type Document,
  deleteDocuments,
  documentsOf,
  importedFiles,
  rekeyDocument,
  saveDocuments,
} from '@onrecord/store/transfer/documents';
import { type Call, type Caller, type Context, reading, writing } from '../call.ts';
import { mention } from '../quote.ts';
import { saveChanges } from '../records/changes.ts';
import { mayAlter } from '../records/lookup.ts';
import { Refusal } from '../refusal.ts';
import { reconsiderRevisiting, withdrawAfterRetracting } from '../suggestions.ts';
import { type Earlier, fileKeyOf, fingerprint, type Incoming, recognize } from './identity.ts';
import { add, doubtsAbout, link, newPlan, type Plan, revise } from './revising.ts';

const MOST_FILES = 10_000;
const LONGEST_PATH = 1000;

export interface Upload {
  /** Tells this folder from others that hold files of the same names. */
  folder: string;
  files: readonly AdrFile[];
  dryRun: boolean;
}

export interface Imported extends Pick<StoredRecord, 'kind' | 'status' | 'summary' | 'on'> {
  file: string;
  /** Absent in a dry run, for a record that doesn't exist yet. */
  id?: string;
  replaced_by?: string;
  /** The file was imported before, and has changed. */
  updated?: true;
}

export interface ImportReport {
  imported: Imported[];
  skipped: SkippedFile[];
  notes: string[];
  dry_run: boolean;
}

function tidyFiles({ folder, files }: Upload): AdrFile[] {
  if (folder.trim() === '') throw new Refusal('invalid', 'Name the folder that these files come from.');
  if (files.length === 0) throw new Refusal('invalid', 'There are no files to import.');
  if (files.length > MOST_FILES)
    throw new Refusal('invalid', 'There are more than 10,000 files. Import the subfolders one at a time.');
  const seen = new Set<string>();
  return files.map(({ path, text }) => {
    if (path === '' || path.length > LONGEST_PATH || path.includes('\0'))
      throw new Refusal('invalid', `${mention(path)} can't be a file's path. Send 1 to 1,000 characters, and no NUL.`);
    if (seen.has(path)) throw new Refusal('invalid', `${mention(path)} was sent twice. Send each file once.`);
    seen.add(path);
    return { path: path.toWellFormed(), text: text.toWellFormed() };
  });
}

function whyNotAgain(file: Incoming, earlier: Earlier, record: StoredRecord, caller: Caller): string | undefined {
  if (record.erased) return `It was imported as ${record.id}, whose text an admin erased.`;
  if (earlier.print.text === file.print.text) return `It is unchanged since it was imported as ${record.id}.`;
  if (record.status === 'retracted') return `It was imported as ${record.id}, which was retracted.`;
  return mayAlter(caller, record)
    ? undefined
    : `It has changed, but only the author of ${record.id} or an admin can take that up.`;
}

function asLastImported(file: Incoming, document: Document | undefined): Adr {
  const text = document?.text ?? '';
  return asFolder([readAdr({ path: document?.file ?? file.file, text })]).records[0] ?? { ...file, document: text };
}

interface Outcome {
  file: Incoming;
  id: string;
  earlier?: Earlier;
  /** Why it is skipped. */
  reason?: string;
}

async function planImport(call: Call, files: readonly Incoming[]): Promise<{ plan: Plan; outcomes: Outcome[] }> {
  const known = recognize(files, await importedFiles(call.scope));
  const ids = [...known.values()].map(({ recordId }) => recordId);
  const plan = await newPlan(call, await findRecords(call.scope, ids));

  const outcomes: Outcome[] = [];
  for await (const file of paced(files)) {
    const earlier = known.get(file);
    const record = earlier && plan.records.get(earlier.recordId);
    const reason = record && whyNotAgain(file, earlier, record, call.caller);
    if (!record) outcomes.push({ file, id: add(plan, file).id });
    else if (reason) outcomes.push({ file, id: record.id, earlier, reason });
    else {
      const [document] = await documentsOf(call.scope, [record.id]);
      outcomes.push({ file, id: revise(plan, record.id, asLastImported(file, document), file).id, earlier });
    }
  }

  // Unchanged files take part too: the successor that one names may only now have arrived.
  const idOf = new Map(outcomes.map(({ file, id }) => [file.file, id]));
  for (const { file, id } of outcomes) await link(plan, id, idOf.get(file.successor ?? '') ?? '');
  return { plan, outcomes };
}

async function carryOut({ call, changes, records }: Plan, outcomes: readonly Outcome[]): Promise<void> {
  const { scope } = call;
  for (const chunk of inChunks([...changes.values()])) await saveChanges(call, chunk);
  const revised = [...changes.values()].flatMap(({ before, after }) => (before?.kind === 'decision' ? [after] : []));
  await withdrawAfterRetracting(call, revised);
  await reconsiderRevisiting(call, revised);
  const taken = outcomes.filter(({ reason }) => !reason);
  await deleteDocuments(
    scope,
    taken.flatMap(({ id, earlier }) => (earlier && earlier.recordId !== id ? [earlier.recordId] : [])),
  );
  await saveDocuments(
    scope,
    taken.map(({ id, file }) => ({
      recordId: id,
      fileKey: fileKeyOf(file.print),
      file: file.file,
      text: file.document,
    })),
  );
  // A skipped file that its author has moved is looked for in its new place from now on. A colleague's is a clone.
  for (const { id, file, earlier, reason } of outcomes) {
    const own = records.get(id)?.authorId === call.caller.memberId;
    if (own && reason && earlier && earlier.print.place !== file.print.place)
      await rekeyDocument(scope, id, fileKeyOf({ ...file.print, text: earlier.print.text }));
  }
}

function describe({ records, changes }: Plan, { file, id, earlier }: Outcome, dryRun: boolean): Imported {
  const { kind, status, summary, on, replacedBy } = records.get(id) as StoredRecord;
  return {
    file: file.file,
    ...((!dryRun || changes.get(id)?.before) && { id }),
    ...{ kind, status, summary, on },
    ...(replacedBy && !dryRun && { replaced_by: replacedBy }),
    ...(earlier && { updated: true }),
  };
}

/** All of a folder or nothing, in one transaction. It closes no proposal but the one that a file itself once was. */
export async function importAdrs(context: Context, caller: Caller, upload: Upload): Promise<ImportReport> {
  const { dryRun } = upload;
  const parsed: ReadFile[] = [];
  for await (const file of paced(tidyFiles(upload))) parsed.push(readAdr(file));
  const read = asFolder(parsed);
  const files = read.records.map((adr) => ({ ...adr, print: fingerprint(upload.folder.trim(), adr) }));

  const work = async (call: Call): Promise<ImportReport> => {
    const { plan, outcomes } = await planImport(call, files);
    if (!dryRun) await carryOut(plan, outcomes);
    const again = outcomes.flatMap(({ file, reason }) => (reason ? [{ file: file.file, reason }] : []));
    return {
      imported: outcomes.filter(({ reason }) => !reason).map((outcome) => describe(plan, outcome, dryRun)),
      skipped: [...read.skipped, ...again],
      notes: [...plan.notes, ...files.flatMap(doubtsAbout)],
      dry_run: dryRun,
    };
  };
  return dryRun ? work(reading(context, caller)) : writing(context, caller, work);
}
