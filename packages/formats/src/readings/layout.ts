import { readAmount } from '@onrecord/text/amounts';
import { looksLikeDay } from './dates.ts';
import { Problem } from './problem.ts';
import type { Row } from './rows.ts';
import { isNumber } from './values.ts';

/** `units` are the cells of a row of units below the header, if there is one. */
export type Table = { header?: Row; units: string[]; dateColumn: number; rows: Row[] };

const DATE_NAME =
  /\b(?:date|datum|fecha)\b|^(?:day|tag|jour|on|when|week|woche|semaine|month|monat|mois|period|time|timestamp)\b/i;
const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|average|avg|mean|median|summe|gesamt\w*|durchschnitt|moyenne)\b/i;
const UNIT = /^(?:|[-–—%#]|\p{Sc}|[([].*[)\]])$/u;
const SAMPLE_ROWS = 100;

/** Finds the table among the titles, export details, totals and footnotes around it. */
export function findTable(all: Row[]): Table {
  const sample = all.slice(0, SAMPLE_ROWS);
  const first = sample.findIndex(isReading);
  const across = first < 0 && sample.find(({ cells }) => cells.filter(looksLikeDay).length > 1);
  if (across)
    throw new Problem('the dates run across the row. Turn the table so that each date has a row.', across.line);

  const above = first < 0 ? sample : sample.slice(0, first);
  const headings = above.filter(({ cells }) => cells.length > 1 && !cells.some(looksLikeDay));
  const header =
    headings.findLast(({ cells }) => cells.filter(Boolean).length > 1 && cells.some(isDateName)) ??
    headings.findLast(({ cells }) => !cells.some(isNumber) && cells.slice(1).some((cell) => !UNIT.test(cell)));

  const below = header ? all.slice(all.indexOf(header) + 1) : all.filter((row) => !isTitle(row, above));
  const dateColumn = dateColumnOf(header, below.slice(0, SAMPLE_ROWS));
  const units = header && below[0] && isUnitsRow(below[0], dateColumn) ? below.shift()?.cells : undefined;

  const heading = header?.cells.join();
  const rows = below.filter(({ cells }) => !isTotal(cells, dateColumn) && cells.join() !== heading);
  while (isFootnote(rows.at(-1))) rows.pop();
  if (endsInSums(rows, dateColumn)) rows.pop();
  return { header, units: units ?? [], dateColumn, rows };
}

function isDateName(name: string): boolean {
  return DATE_NAME.test(name.replaceAll('_', ' '));
}

function isReading({ cells }: Row): boolean {
  const date = cells.findIndex(looksLikeDay);
  return date >= 0 && cells.some((cell, column) => column !== date && isNumber(cell));
}

function isTitle(row: Row, above: Row[]): boolean {
  return above.includes(row) && row.cells.filter(Boolean).length === 1 && !/^\d/.test(row.cells.join(''));
}

/** Of the columns that hold dates, the first that is named so, or else the fullest. */
function dateColumnOf(header: Row | undefined, rows: Row[]): number {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const counts = Array.from({ length: width }, (_, column) => {
    return rows.filter(({ cells }) => looksLikeDay(cells[column] ?? '')).length;
  });
  const named = (header?.cells ?? []).flatMap((name, column) => (isDateName(name) ? [column] : []));
  const fullest = counts.indexOf(Math.max(1, ...counts));
  const column = named.find((each) => counts[each]) ?? (fullest < 0 ? named[0] : fullest);
  if (column === undefined) {
    throw new Problem('No column of dates was found. Each row needs a date, such as 2026-03-15, and a number.');
  }
  return column;
}

function isUnitsRow({ cells }: Row, dateColumn: number): boolean {
  const date = cells[dateColumn] ?? '';
  return (UNIT.test(date) || /^(?:units?|utc)$|yy/i.test(date)) && !cells.some(isNumber);
}

function isTotal(cells: string[], dateColumn: number): boolean {
  const date = cells[dateColumn];
  return date ? TOTAL.test(date) : cells.some((cell) => /^(?:grand )?totals?:?$/i.test(cell));
}

function isFootnote(row: Row | undefined): boolean {
  const [text, ...more] = row?.cells.filter(Boolean) ?? [];
  return text !== undefined && more.length === 0 && !isNumber(text) && !/^\d|[,;|] ?[\d.,]{1,20}$/.test(text);
}

/** Some dashboards end with a row of sums that has no label. */
function endsInSums(rows: Row[], dateColumn: number): boolean {
  const last = rows.at(-1);
  if (!last || last.cells[dateColumn] || rows.length < 3) return false;
  return last.cells.some((cell, column) => {
    const total = numberIn(cell);
    if (total === 0) return false;
    const sum = rows.slice(0, -1).reduce((soFar, { cells }) => soFar + numberIn(cells[column] ?? ''), 0);
    return Math.abs(sum - total) < 1e-6;
  });
}

function numberIn(text: string): number {
  const amount = readAmount(text);
  return 'value' in amount ? amount.value : 0;
}
