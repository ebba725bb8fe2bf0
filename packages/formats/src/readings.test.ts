import { addDays, spellDay } from '@onrecord/text/days';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readReadings } from './readings.ts';

const today = '2026-06-30';
async function read(text, options = {}) {
  const result = await readReadings(text, { today, ...options });
  return (
    result.problem ?? result.readings.map(({ metric, on, value, unit }) => `${metric} ${on} ${value}${unit ?? ''}`)
  );
}

describe('the same readings, however they were saved', () => {
  test.each(
    Object.entries({
      plain: 'date,sales\n2026-03-02,1200.5\n2026-03-16,980',
      'a byte-order mark and mixed line ends': '\uFEFFdate,sales\r\n2026-03-02,1200.5\r2026-03-16,980\n',
      'semicolons and decimal commas': 'Datum;sales\n02.03.2026;1.200,5\n16.03.2026;980',
      'tabs and American dates with times': 'Day\tsales\n3/2/26 9:00 AM\t1,200.5\n3/16/26 9:00 AM\t980',
      'a sep line': 'sep=;\ndate;sales\n02/03/2026;1 200,5\n16/03/2026;980',
      'quoted cells': '"date", "sales"\n"Mar 2, 2026", "1,200.50"\n"Mar 16, 2026", "980"',
      'a title and export details':
        '# Export\nSales report,\nPeriod,Weekly\nSaved,2026-03-20\n,\ndate,sales\n2026-03-02,1200.5\n2026-03-16,980',
      'empty rows and columns':
        ',,,\n,date,,sales,\n,2026-03-02,,1200.5,\n \n,2026-03-09,,,\n,2026-03-16,,980,\n,2027-01-01,,,',
      'notes, counters and the date last': 'id,sales,note,owner,date\n8,1200.5,3,ops,2026-03-02\n9,980,,ops,2026-03-16',
      'totals and a footnote': 'date,sales\n2026-03-02,1200.5\n2026-03-16,980\nTotal,2180.5\nSource: the shop',
      'sums with no label': 'date,sales\n2026-03-02,1200.5\n2026-03-16,980\n,2180.5',
      'a repeated header and row': 'date,sales\n2026-03-02,1200.5\ndate,sales\n2026-03-02,1200.5\n2026-03-16,980',
      'a row for each reading': 'Metric,Date,Value\nsales,2026-03-02,1200.5\nsales,2026-03-16,980',
      'a row for each reading and no header': '2026-03-02,sales,1200.5\n2026-03-16,sales,980',
    }),
  )('%s', async (_, text) => expect(await read(text)).toEqual(['sales 2026-03-02 1200.5', 'sales 2026-03-16 980']));
});

test('signs, headings, a units row and a unit column give the unit', async () => {
  expect(await read('date,mrr,churn (%)\n2026-03-02,"$1,200",4.2')).toEqual([
    'mrr 2026-03-02 1200$',
    'churn 2026-03-02 4.2%',
  ]);
  expect(await read('date,wait,calls\n,ms,-\n2026-03-02,80,4')).toEqual(['wait 2026-03-02 80ms', 'calls 2026-03-02 4']);
  expect(await read('date,metric,value,unit\n2026-03-02,wait,80,ms')).toEqual(['wait 2026-03-02 80ms']);
});

test.each(['2026-03,1\n2026-04,2', 'Mar 2026,1\nApril 2026,2', '03/2026,1\n04/2026,2', 'Mar-26,1\nApr-26,2'])(
  'a month counts as its first day: %j',
  async (rows) => expect(await read(`month,n\n${rows}`)).toEqual(['n 2026-03-01 1', 'n 2026-04-01 2']),
);

test('--metric names the only number, or picks one of several', async () => {
  const options = { metric: 'Sign ups' };
  expect(await read('2026-03-02,5', options)).toEqual(['Sign ups 2026-03-02 5']);
  expect(await read('date,count\n2026-03-02,5', options)).toEqual(['Sign ups 2026-03-02 5']);
  expect(await read('date,sign_ups,churn\n2026-03-02,5,~3', options)).toEqual(['sign_ups 2026-03-02 5']);
  expect(await read('date,kpi,value\n2026-03-02,signups,5\n2026-03-02,churn,3', options)).toEqual([
    'signups 2026-03-02 5',
  ]);
  expect(await read('date,a,b\n2026-03-02,5,3', options)).toBe(
    '--metric "Sign ups" is not in the file, which has "a", "b".',
  );
});

test('an ambiguous column is refused with the flag that settles it', async () => {
  const text = 'date;n\n03/04/2026;1.234';
  expect(await read(text)).toMatch(/^Line 2: "03\/04\/2026" is ambiguous.*--date-order dmy/);
  expect(await read(text, { dateOrder: 'mdy' })).toMatch(/^Line 2: "1.234" is ambiguous.*--decimal comma/);
  expect(await read(text, { dateOrder: 'mdy', decimal: 'comma' })).toEqual(['n 2026-03-04 1234']);
  expect(await read(text, { dateOrder: 'dmy', decimal: 'point' })).toEqual(['n 2026-04-03 1.234']);
});

test('a later value settles the decimal mark for the earlier ones', async () => {
  expect(await read('date;n\n2026-03-02;1.234\n2026-03-03;4,5')).toEqual(['n 2026-03-02 1234', 'n 2026-03-03 4.5']);
});

test.each([
  ['date,n\n2026-03-02,1\n\n2026-03-03,n/a', /^Line 4: "n\/a" for "n" is not a number/],
  ['date,n,note\r\n2026-03-02,1,"a\r\nb"\r\n2026-02-30,1,', /^Line 4: "2026-02-30" is not a full, real date/],
  ['date,n\nsoon,1\n2026-03-02,1', /^Line 2: "soon"/],
  ['date,n\nsoon,many\n2026-03-02,1', /^Line 2: "soon"/],
  ['date,n\n2026-03-02,1\n,2', /^Line 3: there is a number but no date/],
  ['date,n\n2026-07-01,1', /^Line 2: .* in the future/],
  ['date,n\n2026-03-02,1\n2026-03-02,2', /^Line 3: .* line 2 says 1/],
  ['date,n\n2026-03-02,$1\n2026-03-03,€2', /^Line 3: .* one unit/],
  ['date,n\n13/03/2026,1\n03/14/2026,2', /^Line 3: .* other way round .* line 2/],
  ['date;n\n2026-03-02;1,5\n2026-03-03;1.5', /^Line 3: .* different decimal mark .* line 2/],
  ['date,n\n26-03-15,1', /^Line 2: .* year at either end/],
  ['date,n\nMar-01,1\nMar-02,1', /^Line 2: "Mar-01" is not a full/],
  ['date,n\n46083,1', /^Line 2: .* serial number/],
  ['date,n\n2026-03-02,1,200', /^Line 2: there are more cells/],
  ['date,n,note\n2026-03-02,1,200,', /^Line 2: there are more cells/],
  ['date,a,b\n2026-03-02,1,2\n2026-03-03,2', /^Line 3: there are fewer cells/],
  ['date,n\n2026-03-02,1\n2026-03-03,"2\n2026-03-04,3', /^Line 3: a quotation mark/],
  ['kpi,2026-03-02,2026-03-03\nn,1,2', /^Line 1: the dates run across/],
  ['date,n,N\n2026-03-02,1,2', /Two columns are named/],
  ['date,value\n2026-03-02,1', /--metric NAME/],
  ['team,n\nops,1', /No column of dates/],
  ['date,n', /no readings/],
  ['', /empty/],
  ['d\0a\0t\0e\0', /Save it as UTF-8/],
  ['date,gr\uFFFDn\n2026-03-02,1', /Save it as UTF-8/],
])('%j is refused: %s', async (text, problem) => expect(await read(text)).toMatch(problem));

test('a file past the limit is refused', async () => {
  expect(await read('2026-03-02,1\n'.repeat(100_001))).toMatch(/more than 100,000 lines/);
  expect(await read(`date,n\n${'1'.repeat(50_001)}`)).toMatch(/^Line 2: .* 50,000 characters/);
  const names = Array.from({ length: 400 }, (_, at) => `n${at}`);
  expect(await read(`date,${names}${`\n2026-03-02${',1'.repeat(400)}`.repeat(501)}`)).toMatch(/200,000 values/);
});

test('readings come back from any delimiter, date spelling and country', async () => {
  const spellings = [(day) => day, spellDay, (day) => day.split('-').reverse().join('.')];
  const comesBack = fc.asyncProperty(
    fc.array(fc.integer(), { minLength: 1 }),
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom(...spellings),
    fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH'),
    async (cents, delimiter, spell, locale) => {
      const readings = cents.map((each, at) => ({
        metric: 'n',
        on: addDays(today, -at),
        value: each / 100,
        line: at + 2,
      }));
      const rows = readings.map(({ on, value }) => [
        spell(on),
        value.toLocaleString(locale, { minimumFractionDigits: 2 }),
      ]);
      expect(await readReadings(stringify([['date', 'n'], ...rows], { delimiter }), { today })).toEqual({ readings });
    },
  );
  await fc.assert(comesBack, { seed: 1 });
});

test('any text, however repetitive, gives finite readings or a problem', async () => {
  const piece = fc.constantFrom('date,n\n', '2026-03-02', '3/4/26', ',', ';', '\n', '"', '1', '.', ' ', 'Total', '(');
  const text = fc.oneof(
    { weight: 5, arbitrary: fc.string({ unit: 'binary' }) },
    { weight: 30, arbitrary: fc.string({ unit: piece, maxLength: 20, size: 'max' }) },
    { weight: 1, arbitrary: fc.tuple(piece, piece).map(([start, each]) => start + each.repeat(3000)) },
  );
  const answers = fc.asyncProperty(text, async (each) => {
    const result = await readReadings(each, { today, metric: 'n' });
    return 'problem' in result || result.readings.every(({ value, on }) => Number.isFinite(value) && on <= today);
  });
  await fc.assert(answers, { seed: 2, numRuns: 400 });
}, 30_000);
