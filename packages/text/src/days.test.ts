import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays, dayIn, daysBetween, isTimeZone, readDay, spellDay } from './days.ts';

const today = '2026-11-30';
const anyDay = fc.integer({ min: 0, max: 109_000 }).map((days) => addDays('1900-01-01', days));

describe('reading a day', () => {
  test.each([
    '2027-03-15',
    ' 2027/3/15 ',
    '2027.03.15',
    '20270315',
    '2027–03–15',
    'March 15, 2027',
    'MARCH 15TH 2027',
    'Mar. 15, 2027.',
    '15 Mar 2027',
    '15-Mar-27',
    'the 15th of March, 2027',
    'Monday, March 15, 2027',
    'Mon, 15 Mar 2027 10:00:00 GMT',
    'by 15 March 2027',
    '15. März 2027',
    '15 mars 2027',
    '15 de marzo de 2027',
    '15/03/2027',
    '03/15/2027',
    '3/15/27',
    '15.3.2027',
    '3/15/2027 9:30 PM',
    '2027年3月15日',
    '２０２７－０３－１５',
    '2027-03-15T23:30:00-08:00',
    '2027-03-15T00:00:00.000Z',
    '2027-03-15 08:00 UTC',
  ])('"%s" is 15 March 2027', (text) => {
    expect(readDay(text, today)).toEqual({ day: '2027-03-15' });
  });

  test.each([
    ['Sept 1st, 2027', '2027-09-01'],
    ['04/04/2027', '2027-04-04'],
    ['Today', today],
    ['tomorrow', '2026-12-01'],
    ['yesterday', '2026-11-29'],
    ['3 days ago', '2026-11-27'],
    ['30 days', '2026-12-30'],
    ['30d', '2026-12-30'],
    ['In Two Weeks', '2026-12-14'],
    ['two weeks from now', '2026-12-14'],
    ["in 2 weeks' time", '2026-12-14'],
    ['in twenty-one days', '2026-12-21'],
    ['in a month', '2026-12-30'],
    ['in 3 months', '2027-02-28'],
    ['in half a year', '2027-05-30'],
    ['in 1 year', '2027-11-30'],
  ])('"%s" on 30 November 2026 is %s', (text, day) => {
    expect(readDay(text, today)).toEqual({ day });
  });

  test.each([
    '03/04/2027',
    '3.4.2027',
    '27-03-15',
    'March 15',
    'March 30-31',
    'Dec 26th / 27',
    '15/3',
    'March 2027',
    'in 1.5 months',
    'Fri 15 Mar 2027',
  ])('"%s" could be more than one day', (text) => expect(readDay(text, today)).toEqual({ problem: 'ambiguous' }));

  test.each(['2027-02-29', '31 April 2027', '13/13/2027', '2027-13-01', '0001-01-01', 'in 999999999999 years'])(
    '"%s" is impossible',
    (text) => expect(readDay(text, today)).toEqual({ problem: 'impossible' }),
  );

  test.each([
    '',
    'after the March launch',
    '2 weeks after launch',
    '2027-03-15 or so',
    'in a few days',
    'in -3 days',
    'in 1.000 days',
    '30',
  ])('"%s" is not a date, because the whole value has to be one', (text) =>
    expect(readDay(text, today)).toEqual({ problem: 'not_a_date' }),
  );

  test('a day reads back from the way it is spelled', () => {
    const readsBack = fc.property(anyDay, (day) => {
      expect(readDay(spellDay(day), today)).toEqual({ day });
      expect(readDay(day, today)).toEqual({ day });
    });
    fc.assert(readsBack, { seed: 1 });
  });

  test('any text, however long, gives a real day or a problem', () => {
    const piece = fc.constantFrom('in ', '1', '31', '2027', '-', '/', '.', ' ', 'mar', ' days', 'T', ':', ' ago');
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: piece }),
      piece.map((each) => `x${each.repeat(200_000)}x`),
    );
    const answers = fc.property(text, (each) => {
      const reading = readDay(each, today);
      return 'problem' in reading || addDays(reading.day, 0) === reading.day;
    });
    fc.assert(answers, { seed: 2, numRuns: 1000 });
  });
});

test("the day is the one in the organization's time zone", () => {
  const instant = new Date('2027-03-15T11:30:00Z');
  expect(dayIn(instant, 'UTC')).toBe('2027-03-15');
  expect(dayIn(instant, 'Pacific/Auckland')).toBe('2027-03-16');
  expect(dayIn(new Date('2027-03-15T03:00:00Z'), 'America/Los_Angeles')).toBe('2027-03-14');
});

test('only a real time zone is accepted', () => {
  expect(['UTC', 'Europe/Vienna', 'Mars/Olympus', ''].map(isTimeZone)).toEqual([true, true, false, false]);
});

test('a day is spelled with a three-letter month', () => {
  expect(spellDay('2027-09-05')).toBe('5 Sep 2027');
});

test('counting the days between undoes adding them', () => {
  const undoes = fc.property(anyDay, fc.integer({ min: -999, max: 999 }), (day, days) => {
    expect(daysBetween(day, addDays(day, days))).toBe(days);
  });
  fc.assert(undoes, { seed: 3 });
});
