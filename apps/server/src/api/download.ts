import type { Caller, Context } from '@onrecord/domain/call';
import { mention } from '@onrecord/domain/quote';
import { Refusal } from '@onrecord/domain/refusal';
import { asCsv, asJson, asMarkdown, exporting, type Snapshot } from '@onrecord/domain/transfer/exporting';
import { dayIn } from '@onrecord/text/days';
import { makeZip } from 'client-zip';
import { drain, spool } from './spool.ts';

interface Format {
  type: string;
  extension: string;
  write(snapshot: Snapshot): AsyncIterable<string | Uint8Array>;
}

async function* zipEntries(snapshot: Snapshot): AsyncGenerator<{ name: string; input: string; lastModified: Date }> {
  for await (const { path, text } of asMarkdown(snapshot))
    yield { name: path, input: text, lastModified: snapshot.now };
}

async function* markdownLines(snapshot: Snapshot): AsyncGenerator<string> {
  for await (const file of asMarkdown(snapshot)) yield `${JSON.stringify(file)}\n`;
}

export const FORMATS = new Map<string, Format>([
  ['json', { type: 'application/json', extension: 'json', write: asJson }],
  ['csv', { type: 'text/csv; charset=utf-8', extension: 'csv', write: asCsv }],
  ['markdown', { type: 'application/zip', extension: 'zip', write: (snapshot) => makeZip(zipEntries(snapshot)) }],
  ['markdown-lines', { type: 'application/jsonl', extension: 'jsonl', write: markdownLines }],
]);

/**
 * The export goes to disk first. A slow client then holds no transaction open, a failure is an error and not half a
 * file, and the declared length tells every client when a download was cut.
 */
export async function download(context: Context, caller: Caller, name: string): Promise<Response> {
  const format = FORMATS.get(name.toLowerCase());
  if (!format) throw new Refusal('invalid', `There is no format ${mention(name)}. Use json, markdown or csv.`);
  const spooled = await exporting(context, caller, (snapshot) => spool(format.write(snapshot)));
  const filename = `onrecord-${dayIn(context.now(), caller.timeZone)}.${format.extension}`;
  return new Response(drain(spooled), {
    headers: {
      'content-type': format.type,
      'content-length': String(spooled.size),
      'content-disposition': `attachment; filename="${filename}"`,
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    },
  });
}
