import { expect, test } from 'vitest';
import { degreesOf } from './degrees.ts';

test.each([
  ['short', 'shorter shortest shorten'],
  ['shortened', 'short shorter shortest shorten'],
  ['wider', 'wide widest widen'],
  ['biggest', 'big bigger'],
  ['easy', 'easier easiest'],
])('%s has the forms %s', (word, forms) => {
  expect(degreesOf(word).join(' ')).toBe(forms);
});

test.each(['custom', 'customer', 'offer', 'corner', 'server', 'forest', 'token', 'plan', 'owner'])(
  '%s has none',
  (word) => {
    expect(degreesOf(word)).toEqual([]);
  },
);
