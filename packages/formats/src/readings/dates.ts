import type { Day } from '@onrecord/text/days';
import { type DateOrder, readWrittenDay } from '@onrecord/text/days/written';
import { paced } from '../pacing.ts';
import { Problem, quoted } from './problem.ts';

type Dated = { date: string; line: number };

const ORDERS = ['dmy', 'mdy'] as const;
const ORDER_FLAG = 'Say which comes first with --date-order dmy or --date-order mdy.';
/** How spreadsheets show a month: Mar-26. */
const SHORT_MONTH = /^(\p{L}{3,9})[- ]'?(\d\d)$/u;
const YEAR_AT_EITHER_END = /^\d\d-\d\d-\d\d(?!\d)/;

export function looksLikeDay(text: string): boolean {
  if (ORDERS.some((order) => dayIn(text, order, true))) return true;
  const reading = readWrittenDay(text);
  return 'problem' in reading && reading.problem === 'impossible' && /\D/.test(text);
}

/** Settles day and month order for the whole column. A month counts as its first day. */
export async function dayReader(entries: Dated[], given: DateOrder | undefined): Promise<(entry: Dated) => Day> {
  const texts = [...new Set(entries.map((entry) => entry.date))];
  const shortMonths = areMonths(texts);
  const days = new Map<string, Partial<Record<DateOrder, Day>>>();
  for await (const text of paced(texts)) {
    days.set(text, { dmy: dayIn(text, 'dmy', shortMonths), mdy: dayIn(text, 'mdy', shortMonths) });
  }
  const witness = entries.find(({ date }) => !days.get(date)?.dmy !== !days.get(date)?.mdy);
  const shown = witness && (days.get(witness.date)?.dmy ? 'dmy' : 'mdy');

  return ({ date, line }: Dated): Day => {
    const { dmy, mdy } = days.get(date) ?? {};
    if (!dmy && !mdy) throw new Problem(whyNoDay(date), line);
    if (!given && YEAR_AT_EITHER_END.test(date)) {
      throw new Problem(`${quoted(date)} could have the year at either end. If it is last: ${ORDER_FLAG}`, line);
    }
    // Those who write dates with dots put the day first.
    const order = given ?? shown ?? (dmy === mdy || /^\d\d?\./.test(date) ? 'dmy' : undefined);
    if (!order) throw new Problem(`${quoted(date)} is ambiguous: ${dmy} or ${mdy}. ${ORDER_FLAG}`, line);
    const day = order === 'dmy' ? dmy : mdy;
    if (day) return day;
    const source = given || !witness ? `--date-order ${order}` : `${quoted(witness.date)} on line ${witness.line}`;
    throw new Problem(`${quoted(date)} has day and month the other way round from ${source}.`, line);
  };
}

/** "Mar-26" could be 26 March too. In a column of months, the names vary more than the numbers. */
function areMonths(texts: string[]): boolean {
  const matches = texts.map((text) => SHORT_MONTH.exec(text));
  return new Set(matches.map((match) => match?.[1])).size > new Set(matches.map((match) => match?.[2])).size;
}

function dayIn(text: string, order: DateOrder, shortMonths: boolean): Day | undefined {
  const whole = (shortMonths ? text.replace(SHORT_MONTH, '$1 20$2') : text)
    .replace(/^(\d{4})[-/](\d\d?)$/, '$1-$2-01')
    .replace(/^(\d\d?)[-/](\d{4})$/, '$2-$1-01')
    .replace(/^\p{L}{3,10}[-., ]{1,2}\d{4}$/u, '1 $&');
  const reading = readWrittenDay(whole, order);
  return 'day' in reading ? reading.day : undefined;
}

function whyNoDay(text: string): string {
  if (text === '') return 'there is a number but no date.';
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) {
    return `${quoted(text)} looks like a spreadsheet's serial number. Format the column as dates and save it again.`;
  }
  return `${quoted(text)} is not a full, real date. Write it like 2026-03-15.`;
}
