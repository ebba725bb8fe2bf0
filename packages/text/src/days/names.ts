import { Info } from 'luxon';

const LOCALES = ['en-US', 'en-GB', 'de', 'de-AT', 'fr', 'es', 'it', 'nl', 'pt'];

/** Lower case, with no accents or dots, so that "Févr." and "fevr" are one name. */
function bare(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '')
    .toLowerCase();
}

function numbered(lists: string[][]): Map<string, number> {
  return new Map(lists.flatMap((names) => names.map((name, index) => [bare(name), index + 1] as const)));
}

// Built at first use, because loading the locales would slow every start.
let months: Map<string, number> | undefined;
let weekdays: Map<string, number> | undefined;

/** 1 for January. */
export function monthNamed(name: string): number | undefined {
  months ??= numbered(
    LOCALES.flatMap((locale) => [Info.months('long', { locale }), Info.months('short', { locale })]),
  ).set('mrz', 3);
  return months.get(bare(name));
}

/** 1 for Monday. */
export function weekdayNamed(name: string): number | undefined {
  weekdays ??= numbered([
    ...LOCALES.map((locale) => Info.weekdays('long', { locale })),
    Info.weekdays('short', { locale: 'de' }),
    Info.weekdays('short', { locale: 'en-US' }),
    ['mon', 'tues', 'weds', 'thur'],
  ]).set('thurs', 4);
  return weekdays.get(bare(name));
}
