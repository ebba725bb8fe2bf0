import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAmount, readAmountWith } from './amounts.ts';

test.each([
  ['4.2%', 4.2, '%'],
  ['4,2 %', 4.2, '%'],
  ['$1,200', 1200, '$'],
  ['-$5', -5, '$'],
  ['$-5', -5, '$'],
  ['($1,200.50)', -1200.5, '$'],
  ['$.50', 0.5, '$'],
  ['$2B', 2_000_000_000, '$'],
  ['$5m', 5_000_000, '$'],
  ['1.234,56 €', 1234.56, '€'],
  ['R$ 10', 10, 'R$'],
  ['USD 40', 40, 'USD'],
  ['40 eur', 40, 'EUR'],
  ['1 200', 1200, undefined],
  ['1\u202f200', 1200, undefined],
  ['1\u00a0200,5', 1200.5, undefined],
  ["1'200", 1200, undefined],
  ['1,200', 1200, undefined],
  ['1.234', 1.234, undefined],
  ['0,125', 0.125, undefined],
  ['1.234.567', 1_234_567, undefined],
  ['12,34,567', 1_234_567, undefined],
  ['4,2', 4.2, undefined],
  ['-3', -3, undefined],
  ['−3', -3, undefined],
  ['+3', 3, undefined],
  ['-0', 0, undefined],
  ['(300)', -300, undefined],
  ['1.2B', 1_200_000_000, undefined],
  ['1.1k', 1100, undefined],
  ['2.5 million', 2_500_000, undefined],
  ['1e3', 1000, undefined],
  ['４２', 42, undefined],
])('"%s" is %d', (text, value, unit) => {
  expect(readAmount(text)).toEqual({ value, unit });
});

test.each([
  '',
  'n/a',
  'NaN',
  'Infinity',
  '1e999',
  '0x10',
  '1,2,3',
  '1 2',
  '10-20',
  '10²',
  '--3',
  '(3',
  '$5%',
  '<5',
  '3 cats',
])('"%s" is not a number', (text) => expect(readAmount(text)).toEqual({ problem: 'not_a_number' }));

test.each(['5m', '512 B'])('"%s" could be a large number or have a unit', (text) => {
  expect(readAmount(text)).toEqual({ problem: 'ambiguous' });
});

test('a number reads back from the way each country writes it', () => {
  const marks = { 'en-US': 'point', 'en-IN': 'point', 'de-CH': 'point', 'de-DE': 'comma', 'fr-FR': 'comma' } as const;
  const readsBack = fc.property(fc.integer(), fc.constantFrom(...Object.entries(marks)), (cents, [locale, mark]) => {
    const value = cents / 100;
    const text = value.toLocaleString(locale, { style: 'currency', currency: 'EUR' });
    expect(readAmount(text)).toMatchObject({ value });
    expect(readAmountWith(value.toLocaleString(locale), mark)).toEqual({ value });
  });
  fc.assert(readsBack, { seed: 1, numRuns: 300 });
});

test('any text, however long, gives a finite number or a problem', () => {
  const piece = fc.constantFrom('1', '000', ',', '.', ' ', '-', '(', ')', 'e', '$', 'k');
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: piece }),
    piece.map((each) => `1${each.repeat(200_000)}x`),
  );
  const answers = fc.property(text, (each) => {
    const reading = readAmount(each);
    return 'problem' in reading || Number.isFinite(reading.value);
  });
  fc.assert(answers, { seed: 2, numRuns: 1000 });
});
