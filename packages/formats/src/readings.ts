import type { DecimalMark } from '@onrecord/text/amounts';
import type { Day } from '@onrecord/text/days';
import type { DateOrder } from '@onrecord/text/days/written';
import { paced } from './pacing.ts';
import { type Entry, entriesOf } from './readings/columns.ts';
import { dayReader } from './readings/dates.ts';
import { findTable } from './readings/layout.ts';
import { Problem, quoted } from './readings/problem.ts';
import { readRows } from './readings/rows.ts';
import { amountReader } from './readings/values.ts';

export type Reading = { metric: string; on: Day; value: number; unit?: string; line: number };
export type ReadingOptions = {
  /** Names the number of a file that has one, or picks one of several. */
  metric?: string;
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
  today: Day;
};

/** Reads CSV as spreadsheets and dashboards save it: every reading in the order of the file, or the first problem. */
export async function readReadings(
  text: string,
  options: ReadingOptions,
): Promise<{ readings: Reading[] } | { problem: string }> {
  try {
    return { readings: await readingsIn(text, options) };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.message };
    throw error;
  }
}

async function readingsIn(text: string, options: ReadingOptions): Promise<Reading[]> {
  const { rows, delimiter } = await readRows(text);
  const entries = await entriesOf(findTable(rows), options.metric?.trim() || undefined);
  if (entries.length === 0) throw new Problem('The file has no readings: no row has both a date and a number.');

  const dayOf = await dayReader(entries, options.dateOrder);
  const amountOf = await amountReader(entries, delimiter, options.decimal);
  const byDay = new Map<string, Reading>();
  const byUnit = new Map<string, Reading>();
  for await (const entry of paced(entries)) {
    const { metric, key, line } = entry;
    const on = dayOf(entry);
    if (on > options.today)
      throw new Problem(`${quoted(entry.date)} is in the future: today is ${options.today}.`, line);
    const { value, unit = entry.unit } = amountOf(entry);
    const reading = { metric, on, value, ...(unit && { unit }), line };

    const sameDay = byDay.get(`${on} ${key}`);
    refuseConflict(entry, reading, sameDay, byUnit.get(key));
    if (!sameDay) byDay.set(`${on} ${key}`, reading);
    if (unit) byUnit.set(key, reading);
  }
  return [...byDay.values()];
}

function refuseConflict(entry: Entry, reading: Reading, sameDay?: Reading, withUnit?: Reading): void {
  const name = quoted(entry.metric);
  if (sameDay && sameDay.value !== reading.value) {
    const both = `${name} is ${reading.value} on ${reading.on}, but line ${sameDay.line} says ${sameDay.value}`;
    throw new Problem(`${both}. Keep one reading a day.`, entry.line);
  }
  if (reading.unit && withUnit?.unit && withUnit.unit.toLowerCase() !== reading.unit.toLowerCase()) {
    const both = `${name} is in ${quoted(reading.unit)}, but on line ${withUnit.line} in ${quoted(withUnit.unit)}`;
    throw new Problem(`${both}. Use one unit for a number.`, entry.line);
  }
}
