import { mention } from '@onrecord/domain/quote';
import type { RecordView } from '@onrecord/domain/records/view';
import { alreadyRecorded } from '@onrecord/domain/replies/lines';
import { runTool } from '@onrecord/domain/run';
import type { Tool } from '@onrecord/domain/tool';
import type { Done } from './submit.ts';
import type { Typed, Visit } from './visit.ts';

/** What a writing tool's reply holds. */
export interface Written {
  message: string;
  notes?: string[];
  record: RecordView;
  related?: RecordView[];
  suggestions?: RecordView[];
}

export function filled(typed: Typed): Typed {
  return Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim() !== ''));
}

export async function write<More = unknown>(c: Visit, tool: Tool, args: object): Promise<Written & More> {
  const { content } = await runTool(c.var.service, c.var.caller, tool, args);
  return content as unknown as Written & More;
}

/** On to the record's page, with the tool's notes and whatever else it turned up. */
export function toRecord(written: Written, said: string): Done {
  const { message, record, notes = [], related = [], suggestions = [] } = written;
  return {
    to: `/records/${record.id}`,
    message: message.startsWith(alreadyRecorded(record)) ? 'That was on record already, so nothing changed.' : said,
    notes: [
      ...notes,
      ...related.map(({ id, kind, summary }) => `A related ${kind}: ${mention(summary)} ${id}`),
      ...suggestions.map(({ id, summary }) => `OnRecord suggests: ${mention(summary)} ${id}`),
    ],
  };
}
