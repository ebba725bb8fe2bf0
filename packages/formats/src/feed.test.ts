import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFeed } from './feed.ts';

const options = { today: '2027-03-10', timeZone: 'Asia/Tokyo', metric: 'signups' };
const read = (json, more = {}) => readFeed(JSON.stringify(json), { ...options, ...more });
const pairs = ({ readings }) => readings.map(({ on, value }) => [on, value]);

test('a lone value is today’s, as a number or as text', () => {
  for (const total of [1.234, '1.234'])
    expect(pairs(read({ total }, { select: 'total' }))).toEqual([['2027-03-10', 1.234]]);
  expect(read({ rate: '4.2%' }, { select: 'rate' }).readings).toMatchObject([{ value: 4.2, unit: '%' }]);
});

test('a day may be a date, a period or a moment, and a moment’s day is the organization’s', () => {
  const moment = Date.parse('2027-03-01T20:00Z');
  const days = {
    '2027-03-01': '2027-03-01',
    '2027-02': '2027-02-01',
    '2027-03-01T00:00:00Z': '2027-03-01',
    '2027-03-01T20:00:00Z': '2027-03-02',
  };
  for (const [on, day] of [...Object.entries(days), [moment, '2027-03-02'], [moment / 1000 + 0.5, '2027-03-02']])
    expect(pairs(read([{ on, value: 1 }])), String(on)).toEqual([[day, 1]]);
  expect(read([{ on: '03/04/2026', value: 1 }]).problem).toContain('not clearly one day');
});

test('gaps and days still to come are left out with a note, and of one day’s moments the last counts', () => {
  const entries = [
    ['2027-03-01T09:00:00Z', 2],
    ['2027-03-01T08:00:00Z', 1],
    ['2027-03-02', null],
    ['2027-03-03', 'NaN'],
    ['2027-03-11', 0],
  ];
  const found = read(entries, { select: '[*].{on: [0], value: [1]}' });
  expect(pairs(found)).toEqual([['2027-03-01', 2]]);
  expect(found.notes).toHaveLength(3);
  expect(read([1, 2].map((value) => ({ on: '2027-03-01', value }))).problem).toContain('two values');
});

test('CSV leaves out the days still to come too, whichever way its dates run', () => {
  for (const csv of ['Date,n\n2027-03-10,1\n2027-03-11,2', 'Name,2027-03-10,2027-03-11\nsignups,1,2']) {
    const found = readFeed(csv, options);
    expect(pairs(found)).toEqual([['2027-03-10', 1]]);
    expect(found.notes).toContain('Left out 1 of the entries, which lay in the future.');
  }
  expect(readFeed('Date,n\n2027-03-11,2', options).problem).toBe('It returned no value up to today.');
});

test('an entry with no name of its own takes the feed’s', () => {
  const entries = [null, '', ' ', undefined, 'churn'].map((metric, at) => ({
    on: `2027-03-0${at + 1}`,
    value: 1,
    metric,
  }));
  expect(read(entries).readings.map(({ metric }) => metric)).toEqual([...Array(4).fill('signups'), 'churn']);
  expect(read(entries, { metric: undefined })).toMatchObject({ option: 'metric' });
});

test('any JSON gives readings or a problem', () => {
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(fc.record({ on: fc.oneof(fc.jsonValue(), fc.nat(2e12)), value: fc.jsonValue() })),
  );
  const answers = fc.property(value, (json) => {
    const found = read(json, { select: '@' });
    expect(
      'problem' in found || found.readings.every(({ on, value }) => on <= options.today && Number.isFinite(value)),
    ).toBe(true);
  });
  fc.assert(answers, { seed: 1, numRuns: 500 });
});
