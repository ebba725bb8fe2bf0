import { type Reading, type ReadingOptions, readReadings } from '@onrecord/formats/readings';
import { listNumbers, type StoredNumber } from '@onrecord/store/numbers';
import { inChunks } from '@onrecord/store/scope';
import { nameKey } from '@onrecord/text/names';
import { type Call, type Caller, type Context, reading, writing } from '../call.ts';
import { LIMITS } from '../limits.ts';
import { numberNamed } from '../numbers/names.ts';
import { nameNumber } from '../numbers/naming.ts';
import { addReadings } from '../numbers/readings.ts';
import { mention } from '../quote.ts';
import { Refusal } from '../refusal.ts';

const MOST_NUMBERS = 500;
/** Each batch is checked for suggestions, so an ordinary file goes in as one. */
const READINGS_AT_ONCE = 5000;

export interface ReadingsReport {
  readings: { metric: string; on: string; value: number }[];
  /** How many of them were there already, and how many correct the reading of their day. */
  unchanged: number;
  corrected: number;
  /** The ids of the decisions that were waiting for one of these numbers. */
  linked: string[];
  notes: string[];
}

function refuseLongUnit({ unit = '', line }: Reading): void {
  if (unit.length > LIMITS.name)
    throw new Refusal('invalid', `Line ${line}: the unit ${mention(unit)} is over ${LIMITS.name} characters.`);
}

/** Two columns can be one number, under its name and an alias. */
function byNumber(readings: readonly Reading[], known: readonly StoredNumber[]): Reading[][] {
  const names = new Set(readings.map(({ metric }) => metric));
  if (names.size > MOST_NUMBERS)
    throw new Refusal('invalid', `The file has more than ${MOST_NUMBERS} numbers. Split it into smaller files.`);
  const keyOf = new Map([...names].map((name) => [name, nameKey(numberNamed(name, known)?.name ?? name)]));
  const series = new Map<string | undefined, Map<string, Reading>>();
  for (const each of readings) {
    const days = series.get(keyOf.get(each.metric)) ?? new Map<string, Reading>();
    const other = days.get(each.on);
    if (other && other.value !== each.value) {
      const both = `${mention(other.metric)} and ${mention(each.metric)} name one number, and differ on ${each.on}`;
      throw new Refusal('invalid', `Line ${each.line}: ${both}. Keep one of them.`);
    }
    series.set(keyOf.get(each.metric), days.set(each.on, each));
  }
  return [...series.values()].map((days) => [...days.values()]);
}

async function save(call: Call, readings: readonly Reading[]): Promise<ReadingsReport> {
  const report: ReadingsReport = { readings: [], unchanged: 0, corrected: 0, linked: [], notes: [] };
  const storedName = new Map<Reading, string>();
  for (const series of byNumber(readings, await listNumbers(call.scope))) {
    const { metric, unit } = (series.find((each) => each.unit) ?? series[0]) as Reading;
    const { number, linked, notes } = await nameNumber(call, { metric, unit });
    report.linked.push(...linked.map(({ id }) => id));
    report.notes.push(...notes.map((note) => `${mention(number.name)}: ${note}`));
    for (const chunk of inChunks(series, READINGS_AT_ONCE)) {
      const entries = chunk.map(({ on, value, line }) => ({ on, value, sent: { metric, on, value, line } }));
      const { recorded } = await addReadings(call, number, entries);
      report.unchanged += recorded.filter(({ repeated }) => repeated).length;
      report.corrected += recorded.filter(({ repeated, corrects }) => corrects && !repeated).length;
    }
    for (const each of series) storedName.set(each, number.name);
  }
  report.readings = readings.flatMap((each) => {
    const metric = storedName.get(each);
    return metric ? [{ metric, on: each.on, value: each.value }] : [];
  });
  return report;
}

/** Every reading of a CSV file, or none. */
export async function importReadings(
  context: Context,
  caller: Caller,
  csv: string,
  options: Omit<ReadingOptions, 'today'>,
): Promise<ReadingsReport> {
  const metric = options.metric?.replaceAll('\0', '');
  const read = await readReadings(csv, { ...options, metric, today: reading(context, caller).today });
  if ('problem' in read) throw new Refusal('invalid', read.problem);
  read.readings.forEach(refuseLongUnit);
  return writing(context, caller, (call) => save(call, read.readings));
}
