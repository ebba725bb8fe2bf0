import type { Call, Caller } from '@onrecord/domain/call';
import { Refusal } from '@onrecord/domain/refusal';
import { asCsv, asJson, asMarkdown, exporting, logExport } from '@onrecord/domain/transfer/exporting';
import { mention } from '@onrecord/domain/wording/quote';
import { dayIn } from '@onrecord/text/days';
import { makeZip } from 'client-zip';
import type { Context } from 'hono';
import { appendTo } from '../heavy/spool.ts';
import type { Spools } from '../heavy/tasks.ts';
import type { Service } from '../service.ts';

interface Format {
  type: string;
  extension: string;
  write(call: Call): AsyncIterable<string | Uint8Array>;
}

async function* zipEntries(call: Call): AsyncGenerator<{ name: string; input: string; lastModified: Date }> {
  for await (const { path, text } of asMarkdown(call)) yield { name: path, input: text, lastModified: call.now };
}

async function* markdownLines(call: Call): AsyncGenerator<string> {
  for await (const file of asMarkdown(call)) yield `${JSON.stringify(file)}\n`;
}

export const FORMATS = new Map<string, Format>([
  ['json', { type: 'application/json', extension: 'json', write: asJson }],
  ['csv', { type: 'text/csv; charset=utf-8', extension: 'csv', write: asCsv }],
  ['markdown', { type: 'application/zip', extension: 'zip', write: (call) => makeZip(zipEntries(call)) }],
  ['markdown-lines', { type: 'application/jsonl', extension: 'jsonl', write: markdownLines }],
]);

/** For a thread. It writes the answer's spool as it reads, so that the export is never all in memory. */
export async function download(c: Context, service: Service, caller: Caller, name: string): Promise<Response> {
  const format = FORMATS.get(name.toLowerCase());
  if (!format) throw new Refusal('invalid', `There is no format ${mention(name)}. Use json, markdown or csv.`);
  await exporting(service, caller, (call) => appendTo((c.env as Spools).output, format.write(call)));
  if (format.write === asJson) await logExport(service, caller);
  const filename = `onrecord-${dayIn(service.now(), caller.timeZone)}.${format.extension}`;
  return c.body(null, 200, {
    'content-type': format.type,
    'content-disposition': `attachment; filename="${filename}"`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  });
}
