import type { Day } from '@onrecord/text/days';
import { readWrittenDay } from '@onrecord/text/days/written';
import { type Outline, partsLabelled } from './outline.ts';
import { stemOf } from './title.ts';

const DATE_SHAPE =
  /(?<![\d.])(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?\d{2,4}|\d\d?\p{L}{0,2}[-. ]{1,2}(?:of |de )?\p{L}{3,10}[-., ]{1,2}(?:de )?\d{4}|\p{L}{3,10}[-. ]{1,2}\d\d?\p{L}{0,2}[-, ]{1,2}\d{4}|^\d{8})(?!\d)/u;
const LONGEST_DATED_LINE = 200;

/** The stated date; failing that the last change, a date beside the status or on a line of its own, or the name's. */
export function dayOf(file: string, outline: Outline): Day | undefined {
  const lines = [
    ...partsLabelled(outline, 'date', 'otherDate').flatMap((part) => part.lines.slice(0, 1)),
    ...(partsLabelled(outline, 'status')[0]?.lines.slice(0, 3) ?? []).filter(({ text }) => !/super|replac/i.test(text)),
    ...outline.opening.filter(({ text }) => text.length < 30 && 'day' in readWrittenDay(text)),
  ];
  const inName = /(?<!\d)(\d{4})([-_.]?)(\d\d)\2(\d\d)(?!\d)/.exec(stemOf(file));
  const texts = [...lines.map((line) => line.text), inName ? `${inName[1]}-${inName[3]}-${inName[4]}` : ''];
  return texts.map(firstDayIn).find(Boolean);
}

export function firstDayIn(text: string): Day | undefined {
  const written = DATE_SHAPE.exec(text.slice(0, LONGEST_DATED_LINE).replace(/\p{Pd}/gu, '-'))?.[0];
  if (!written) return undefined;
  // Those who write dates with dots put the day first.
  const reading = readWrittenDay(written, written.includes('.') ? 'dmy' : undefined);
  return 'day' in reading ? reading.day : undefined;
}
