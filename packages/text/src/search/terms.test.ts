import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readQuestion } from './question.ts';
import { meantBy } from './spelling.ts';
import { termOf } from './stems.ts';
import { termsOf } from './terms.ts';

const PIECES = [
  'C++',
  'R&D',
  'v2.1',
  '$49',
  '1,200',
  'on-call',
  "don't",
  'Zürich',
  '免费套餐',
  '移行する',
  'IT',
  '.',
  '-',
  ' ',
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'grapheme' }), fc.lorem({ maxCount: 2 })))
  .map((pieces) => pieces.join(' '));
const seeded = { seed: 3, numRuns: 400 };

test('a text is found by every word of itself', () => {
  fc.assert(
    fc.property(text, (stored) => {
      const { counts } = termsOf(stored);
      expect(readQuestion(stored).words.filter(({ term }) => !counts.has(term))).toEqual([]);
    }),
    seeded,
  );
});

test('terms are short, and the same in any Unicode form', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 40 }), (stored, times) => {
      const terms = [...termsOf(stored.replaceAll(' ', '').repeat(times)).counts.keys()];
      expect(terms.filter((term) => term === '' || term.length > 80)).toEqual([]);
      expect(termsOf(stored.normalize('NFD')).counts).toEqual(termsOf(stored.normalize('NFC')).counts);
    }),
    seeded,
  );
});

test.each([
  ['refnud', ['refund']],
  ['anual', ['annually']],
  ['infrastucutre', ['infrastructure']],
  ['jury', []],
  ['cat', []],
])('%s is taken for %j', (typed, meant) => {
  const known = ['refund', 'manual', 'annually', 'infrastructure', 'july', 'catalog'];
  expect(
    meantBy(
      typed,
      known.map((word) => ({ word, term: termOf(word) })),
    ),
  ).toEqual(meant);
});
