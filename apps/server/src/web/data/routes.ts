import { UPLOAD_LIMIT } from '@onrecord/domain/limits';
import { plural } from '@onrecord/domain/quote';
import { Refusal } from '@onrecord/domain/refusal';
import { matchAuthor } from '@onrecord/domain/transfer/authors';
import { importAdrs } from '@onrecord/domain/transfer/importing';
import { importReadings } from '@onrecord/domain/transfer/readings';
import { restoreExport } from '@onrecord/domain/transfer/restoring';
import { Hono } from 'hono';
import { download } from '../../api/download.ts';
import { NUMBERS_QUERY, valid } from '../../api/requests.ts';
import { atMost } from '../../http/body-limit.ts';
import { type Done, submit } from '../kit/submit.ts';
import type { SignedIn, Typed, Visit } from '../kit/visit.ts';
import { dataPage } from './page.tsx';
import { reportPage } from './report.tsx';

/** The CSV reader words its advice for the command line. */
const FLAGS_AS_FIELDS: [RegExp, string][] = [
  [/with --date-order dmy or --date-order mdy/, 'under “Date order”'],
  [/with --decimal point or --decimal comma/, 'under “Decimal mark”'],
  [/with --metric NAME/, 'under “Number”'],
  [/--date-order/, 'the date order'],
  [/--decimal/, 'the decimal'],
  [/--metric/, 'The number'],
];

/** A file field left empty arrives as a file with no name. */
async function chosenFiles(c: Visit, field: string): Promise<[File, ...File[]]> {
  const sent = [(await c.req.parseBody({ all: true }))[field]].flat();
  const [first, ...others] = sent.filter((each): each is File => each instanceof File && each.name !== '');
  if (!first) throw new Refusal('invalid', 'Choose a file first.');
  return [first, ...others];
}

async function uploadAdrs(c: Visit, { folder = '', dry_run }: Typed): Promise<Response> {
  const chosen = await chosenFiles(c, 'files');
  // A browser puts the chosen folder's own name in front, which the same files chosen singly wouldn't have.
  const files = await Promise.all(
    chosen.map(async (file) => ({ path: file.name.replace(/^[^/]*\//, ''), text: await file.text() })),
  );
  return reportPage(c, await importAdrs(c.var.service, c.var.caller, { folder, files, dryRun: dry_run === 'yes' }));
}

function inFormWords(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  const message = FLAGS_AS_FIELDS.reduce((text, [flag, field]) => text.replace(flag, field), error.message);
  throw new Refusal(error.code, message);
}

async function uploadReadings(c: Visit, typed: Typed): Promise<Done> {
  const [file] = await chosenFiles(c, 'file');
  const filled = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== ''));
  const { metric, date_order: dateOrder, decimal } = valid(NUMBERS_QUERY.strip(), filled);
  const { readings, unchanged, corrected, linked, notes } = await importReadings(
    c.var.service,
    c.var.caller,
    await file.text(),
    { metric, dateOrder, decimal },
  ).catch(inFormWords);
  const counts = `${readings.length - unchanged - corrected} new, ${corrected} corrected, ${unchanged} unchanged`;
  const links = linked.length > 0 ? ` Linked ${plural(linked.length, 'waiting decision')}.` : '';
  return { to: '/numbers', message: `Read ${plural(readings.length, 'reading')}: ${counts}.${links}`, notes };
}

async function uploadExport(c: Visit): Promise<Done> {
  const [file] = await chosenFiles(c, 'file');
  const { restored } = await restoreExport(c.var.service, c.var.caller, () => file.stream());
  const what = `${plural(restored.records, 'record')} and ${plural(restored.readings, 'reading')}`;
  return { to: '/data', message: `Restored ${what}. Below, say which member each author is.` };
}

async function saveAuthor(c: Visit, { author = '', member = '' }: Typed): Promise<Done> {
  await matchAuthor(c.var.service, c.var.caller, author, member);
  return { to: '/data', message: "That author's records and readings are now the member's own." };
}

/** Mounted at /data, ahead of the site's smaller limit on a request. */
export const dataPages = new Hono<SignedIn>()
  .use(atMost(UPLOAD_LIMIT))
  .get('/', dataPage)
  .get('/export', (c) => download(c.var.service, c.var.caller, c.req.query('format') ?? 'json'))
  .post('/import', (c) => submit(c, (typed) => uploadAdrs(c, typed), dataPage))
  .post('/numbers', (c) => submit(c, (typed) => uploadReadings(c, typed), dataPage))
  .post('/restore', (c) => submit(c, () => uploadExport(c), dataPage))
  .post('/authors', (c) => submit(c, (typed) => saveAuthor(c, typed), dataPage));
