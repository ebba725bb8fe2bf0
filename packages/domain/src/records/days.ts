import { type Day, localDayOf, readDay } from '@onrecord/text/days';
import type { Call } from '../call.ts';
import { mention } from '../quote.ts';
import { Refusal } from '../refusal.ts';

export const DAY_PROBLEMS = {
  ambiguous: 'could mean more than one day',
  impossible: 'is not a day that exists',
  not_a_date: 'is not a date',
} as const;

export function requireDay(typed: string, argument: string, today: Day): Day {
  const read = readDay(typed, today);
  if ('day' in read) return read.day;
  throw new Refusal(
    'invalid',
    `\`${argument}\` ${mention(typed)} ${DAY_PROBLEMS[read.problem]}. Send it as YYYY-MM-DD.`,
  );
}

export function requireDayNotFuture(typed: string, argument: string, { caller, today }: Call): Day {
  const day = requireDay(localDayOf(typed, caller.timeZone) ?? typed, argument, today);
  if (day > today)
    throw new Refusal(
      'invalid',
      `\`${argument}\` can't be in the future, and ${day} is. Send today (${today}) or an earlier day.`,
    );
  return day;
}
