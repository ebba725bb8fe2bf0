import { pipeline } from 'node:stream/promises';
import { CsvError, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { paced } from '../pacing.ts';
import { looksLikeDay } from './dates.ts';
import { Problem } from './problem.ts';
import { isNumber } from './values.ts';

/** `line` is where the row starts in the file, from 1. */
export type Row = { cells: string[]; line: number };

const MOST_LINES = 100_000;
const LONGEST_LINE = 50_000;
const MOST_COLUMNS = 500;
const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_LENGTH = 16_000;
const DIALECT = { relax_column_count: true, relax_quotes: true, trim: true };
const REMARK = /^(?:# |```)/;

/** The rows that hold anything, with comment lines left out. */
export async function readRows(text: string): Promise<{ rows: Row[]; delimiter: string }> {
  if (/[\0\uFFFD]/.test(text))
    throw new Problem('The file is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in Excel).');
  const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  if (source.trim() === '') throw new Problem('The file is empty.');
  const lines = source.trimEnd().split('\n', MOST_LINES + 1);
  if (lines.length > MOST_LINES)
    throw new Problem('The file has more than 100,000 lines. Split it into smaller files.');
  const long = lines.findIndex((line) => line.length > LONGEST_LINE);
  if (long >= 0) throw new Problem('the line is longer than 50,000 characters.', long + 1);

  const [declaration = '', declared] = /^"?sep=([^"\n])"?(?=\n)/i.exec(source) ?? [];
  const body = source.slice(declaration.length).trimEnd();
  const delimiter = declared ?? likeliestDelimiter(body.slice(0, SAMPLE_LENGTH));
  const rows = (await parseRows(body, delimiter)).filter(({ cells }) => cells.some(Boolean) && !isRemark(cells));
  const wide = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= MOST_COLUMNS);
  if (wide) throw new Problem(`there are more than ${MOST_COLUMNS} columns.`, wide.line);
  return { rows, delimiter };
}

function isRemark(cells: string[]): boolean {
  return REMARK.test(cells[0] ?? '') && !/^# of /i.test(cells[0] ?? '');
}

async function parseRows(source: string, delimiter: string): Promise<Row[]> {
  const rows: Row[] = [];
  let line = 1;
  const keep = (cells: string[]): null => {
    rows.push({ cells: cells.map((cell) => cell.replace(/\s+/g, ' ').trim()), line });
    line += cells.join('').split('\n').length;
    return null;
  };
  try {
    await pipeline(paced(source.split(/(?<=\n)/)), new Parser({ ...DIALECT, delimiter, on_record: keep }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Problem('a quotation mark is not closed, or has more text after it.', line);
  }
  return rows;
}

/** Counting separators would be misled by decimal commas, so this goes by which one yields dates and numbers. */
function likeliestDelimiter(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rows: string[][] = parse(sample, { ...DIALECT, delimiter, skip_records_with_error: true });
    const split = rows.filter((cells) => cells.length > 1);
    return split.length + 2 * split.filter((cells) => cells.some(looksLikeDay) && cells.some(isNumber)).length;
  });
  return DELIMITERS[scores.lastIndexOf(Math.max(1, ...scores))] ?? ',';
}
