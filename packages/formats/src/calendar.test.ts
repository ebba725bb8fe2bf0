import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgingDayEvent } from './calendar.ts';

const decision = {
  id: 'dec_7k2',
  summary: 'Shorten the trial',
  judgeBy: '2027-12-31',
  url: 'http://localhost:3000/r/dec_7k2',
};
const linesOf = (event) => event.replace(/\r\n[ \t]/g, '').split(/\r\n|\r|\n/);
const namesOf = (event) => linesOf(event).map((line) => line.split(/[:;]/)[0]);

test('the judging day is an all-day event with the goal and a link', () => {
  expect(linesOf(judgingDayEvent({ ...decision, goal: 'More upgrades' }))).toEqual(
    expect.arrayContaining([
      'UID:dec_7k2@onrecord',
      'SUMMARY:Judge: Shorten the trial',
      'DTSTART;VALUE=DATE:20271231',
      'DTEND;VALUE=DATE:20280101',
      'DESCRIPTION:Shorten the trial\\n\\nGoal: More upgrades\\n\\nhttp://localhost:3000/r/dec_7k2',
    ]),
  );
});

test('commas, semicolons and backslashes stay text', () => {
  expect(linesOf(judgingDayEvent({ ...decision, summary: 'a;b,c\\n' }))).toContain('SUMMARY:Judge: a\\;b\\,c\\\\n');
});

test('no summary or goal can add a line to the calendar', () => {
  const text = fc.string({
    unit: fc.constantFrom('\r', '\n', '\0', '\\', ';', 'END:VEVENT', 'é', '😀', ' '),
    maxLength: 60,
    size: 'max',
  });
  const names = namesOf(judgingDayEvent(decision));
  const staysText = fc.property(text, text, (summary, goal) => {
    expect(namesOf(judgingDayEvent({ ...decision, summary, goal }))).toEqual(names);
  });
  fc.assert(staysText, { seed: 1 });
});
