import { readAmount } from '@onrecord/text/amounts';
import { nameKey } from '@onrecord/text/names';
import { paced } from '../pacing.ts';
import { looksLikeDay } from './dates.ts';
import type { Table } from './layout.ts';
import { Problem, quoted } from './problem.ts';
import type { Row } from './rows.ts';
import { isNumber } from './values.ts';

/** One filled cell, still as text. Entries of the same number share a `key`. */
export type Entry = {
  metric: string;
  key: string;
  date: string;
  text: string;
  unit?: string;
  column: number;
  line: number;
};
type Column = { index: number; heading: string; name: string; unit?: string };

const METRIC = /^(?:metrics?|metric[ _]name|kpi|measure|indicator|series|kennzahl|metrik|métrique|indicateur)$/i;
const NAME = /^(?:name|number|key|variable)$/i;
const VALUE = /^(?:values?|reading|wert|valeur|valor)$/i;
const UNIT = /^(?:units?|currency|einheit|währung|unité|devise)$/i;
const NOTE = /^(?:notes?|comments?|remarks?|description|source|kommentar|bemerkung|notiz|commentaire|remarque)$/i;
const COUNTER = /^(?:#|id|no\.?|nr\.?|row|day|weekday|week|kw|month|quarter|year)$/i;
const MOST_VALUES = 200_000;
const LONGEST_NAME = 200;

/** The table's filled cells, each with the name of its number, row by row. */
export async function entriesOf(table: Table, metric: string | undefined): Promise<Entry[]> {
  const columns = columnsOf(table);
  const unitColumn = columns.find(({ heading }) => UNIT.test(heading));
  const numbers: Column[] = [];
  for await (const column of paced(columns)) {
    if (column !== unitColumn && holdsNumbers(column, table)) numbers.push(column);
  }
  await refuseSpills(table, columns, numbers);
  if (numbers.length === 0) return [];

  const value = numbers.length === 1 ? numbers[0] : numbers.find(({ heading }) => VALUE.test(heading));
  const names = value && columns.find((column) => !numbers.includes(column) && namesNumbers(column, value, table));
  const chosen = names ? [value] : chooseColumns(numbers, metric);
  if (chosen.length * table.rows.length > MOST_VALUES) {
    throw new Problem('The file has more than 200,000 values. Split it, or pick one number with --metric NAME.');
  }
  const unitsApply = chosen.length === 1 && (names !== undefined || numbers.length === 1);

  const entries = table.rows.flatMap((row) =>
    chosen.flatMap(({ index, name, unit }): Entry[] => {
      const text = cellOf(row, index, table);
      if (text === '') return [];
      const own = names ? (row.cells[names.index] ?? '') : name;
      const ownUnit = unitsApply && unitColumn ? row.cells[unitColumn.index] : undefined;
      const date = row.cells[table.dateColumn] ?? '';
      return [{ ...named(own, row.line), date, text, unit: ownUnit || unit, column: index, line: row.line }];
    }),
  );
  return names && metric ? pickEntries(entries, metric) : entries;
}

function columnsOf({ header, units, dateColumn, rows }: Table): Column[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.findLastIndex(Boolean) + 1), 0);
  return Array.from({ length: width }, (_, index) => {
    const heading = header?.cells[index] ?? '';
    const [suffix = '', sign = ''] = / ?[([]([^()[\]]{1,4})[)\]]$/.exec(heading) ?? [];
    const amount = readAmount(`1 ${sign}`);
    if ('unit' in amount && amount.value === 1 && suffix !== heading) {
      return { index, heading, name: heading.slice(0, -suffix.length), unit: amount.unit };
    }
    return { index, heading, name: heading, unit: units[index]?.replace(/^[-–—([]|[)\]]$/g, '') || undefined };
  }).filter(({ index }) => index !== dateColumn);
}

/** One number is enough, so that a column full of mistakes is reported and not passed over as text. */
function holdsNumbers({ index, heading }: Column, { rows, dateColumn }: Table): boolean {
  if (NOTE.test(heading) || COUNTER.test(heading) || METRIC.test(heading)) return false;
  const cells = rows.map((row) => row.cells[index] ?? '');
  const isRowCounter =
    /^(?:index)?$/i.test(heading) &&
    index < dateColumn &&
    cells.every((cell, at) => Number(cell) === Number(cells[0]) + at);
  if (isRowCounter && rows.length > 1) return false;
  if (VALUE.test(heading) || cells.some(isNumber)) return true;
  const filled = cells.filter(Boolean);
  return filled.length > 0 && filled.every((cell) => /^\W{0,2}\d+(?![\d:])/.test(cell) && !looksLikeDay(cell));
}

function namesNumbers({ index, heading }: Column, value: Column, { header, rows }: Table): boolean {
  if (!header) return index < value.index && rows.every(({ cells }) => cells[index]);
  return METRIC.test(heading) || (NAME.test(heading) && VALUE.test(value.heading));
}

/** An unquoted 1,200 becomes two cells and pushes the rest of its row along. */
async function refuseSpills({ header, rows }: Table, columns: Column[], numbers: Column[]): Promise<void> {
  if (!header) return;
  const width = header.cells.findLastIndex(Boolean) + 1;
  const texts = columns.filter(
    (column) => !numbers.includes(column) && !COUNTER.test(column.heading) && column.heading,
  );
  for await (const { cells, line } of paced(rows)) {
    const spilled =
      cells.slice(header.cells.length).some(Boolean) ||
      cells.slice(width).some(isNumber) ||
      (cells.length > header.cells.length && texts.some(({ index }) => isNumber(cells[index] ?? '')));
    if (!spilled) continue;
    const fix = 'Name every column, and put quotes around a value that contains the separator.';
    throw new Problem(`there are more cells than the header has names. ${fix}`, line);
  }
}

function chooseColumns(numbers: Column[], metric: string | undefined): Column[] {
  const [first] = numbers;
  if (first && numbers.length === 1) {
    if (!metric && (!first.name || VALUE.test(first.name))) {
      throw new Problem('The file does not say which number this is. Name it with --metric NAME.');
    }
    return [{ ...first, name: metric ?? first.name }];
  }

  const wanted = metric
    ? numbers.filter(({ heading, name }) => [heading, name].map(nameKey).includes(nameKey(metric)))
    : numbers;
  const unnamed = (wanted.length > 0 ? wanted : numbers).find(({ name }) => !name);
  if (unnamed) {
    const fix = 'Add a header row that names every column, and put quotes around a value that contains the separator.';
    throw new Problem(`Column ${unnamed.index + 1} has numbers but no name. ${fix}`);
  }
  if (metric && wanted.length === 0)
    throw notAmong(
      metric,
      numbers.map(({ heading }) => heading),
    );
  return wanted.map((column) => {
    const twins = wanted.filter((other) => other !== column && nameKey(other.name) === nameKey(column.name));
    if (twins.some(({ heading }) => nameKey(heading) === nameKey(column.heading))) {
      throw new Problem(`Two columns are named ${quoted(column.heading)}. Give each number a name of its own.`);
    }
    return twins.length > 0 ? { ...column, name: column.heading } : column;
  });
}

function pickEntries(entries: Entry[], metric: string): Entry[] {
  const wanted = nameKey(metric);
  const picked = entries.filter(({ key }) => key === wanted);
  if (picked.length === 0) throw notAmong(metric, [...new Set(entries.map((entry) => entry.metric))]);
  return picked;
}

function notAmong(metric: string, names: string[]): Problem {
  return new Problem(
    `--metric ${quoted(metric)} is not in the file, which has ${names.slice(0, 20).map(quoted).join(', ')}.`,
  );
}

/** In a row that is cut short, there is no telling which cell is the missing one. */
function cellOf({ cells, line }: Row, index: number, { dateColumn }: Table): string {
  const text = cells[index];
  if (text !== undefined || cells.every((cell, column) => column === dateColumn || !cell)) return text ?? '';
  throw new Problem(
    'there are fewer cells than in the other rows. Leave an empty cell where there was no reading.',
    line,
  );
}

function named(metric: string, line: number): { metric: string; key: string } {
  if (metric === '') throw new Problem('there is a value but no name for its number.', line);
  if (metric.length > LONGEST_NAME)
    throw new Problem(`the name ${quoted(metric)} is over ${LONGEST_NAME} characters.`, line);
  return { metric, key: nameKey(metric) };
}
