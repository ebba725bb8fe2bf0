import { expect, test } from 'vitest';
import { closeNames, nameKey, peopleNamed, personKey } from './names.ts';

test("a number's name ignores case, Unicode form, spacing, underscores and hyphens", () => {
  const spellings = ['Trial_Conversion', ' trial  conversion', 'trialconversion', 'ｔｒｉａｌ–conversion'];
  expect(new Set(spellings.map(nameKey)).size).toBe(1);
  expect(nameKey('café')).toBe(nameKey('cafe\u0301'));
  expect(nameKey('revenue $')).not.toBe(nameKey('revenue €'));
  expect(nameKey('p99.9')).not.toBe(nameKey('p999'));
});

const KNOWN = ['trial conversion', 'monthly recurring revenue', 'churn rate', 'signups', 'carrier cost', '月間解約率'];

test.each([
  ['trail conversion', ['trial conversion']],
  ['signup', ['signups']],
  ['MRR', ['monthly recurring revenue']],
  ['churn', ['churn rate']],
  ['paidConversions', ['trial conversion']],
  ['解約率', ['月間解約率']],
  ['bounce rate', []],
  ['ARR', []],
  ['%', []],
])('the names close to %s are %j', (name, close) => {
  expect(closeNames(name, KNOWN)).toEqual(close);
});

test('at most three close names come back, best first', () => {
  const known = ['trial length', 'paid trial starts', 'trial refunds', 'trial starts', 'trial conversion'];
  expect(closeNames('trial start', known)).toEqual(['trial starts', 'paid trial starts', 'trial length']);
});

test("a person's name ignores case, accents, spacing and a leading @", () => {
  expect(personKey(' @Søren  JOSÉ ')).toBe('soren jose');
});

const PEOPLE = [
  { name: 'Sam', email: null },
  { name: 'Sam Lee', email: 'sam@example.com' },
  { name: 'Lee van der Berg', email: null },
  { name: '山田 太郎', email: null },
];

test.each([
  ['@sam', ['Sam']],
  ['SAM@example.com', ['Sam Lee']],
  ['lee', ['Sam Lee', 'Lee van der Berg']],
  ['van der Berg', ['Lee van der Berg']],
  ['山田', ['山田 太郎']],
  ['山田太郎', ['山田 太郎']],
  ['Sa', []],
  ['Sam Berg', []],
  [' ', []],
])('the name "%s" means %j', (said, names) => {
  expect(peopleNamed(said, PEOPLE).map(({ name }) => name)).toEqual(names);
});
