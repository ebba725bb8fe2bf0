import { addDays, type Day } from '@onrecord/text/days';
import { createEvent, type DateArray } from 'ics';

export type DecisionToJudge = { id: string; summary: string; goal?: string; judgeBy: Day; url: string };

/** An all-day iCalendar event. Its id is the decision's, so a calendar given it twice keeps one event. */
export function judgingDayEvent({ id, summary, goal, judgeBy, url }: DecisionToJudge): string {
  const { error, value } = createEvent({
    uid: `${id}@onrecord`,
    productId: 'OnRecord',
    title: `Judge: ${printable(summary).replaceAll('\n', ' ')}`,
    // The link is in the description because several calendars never show an event's URL property.
    description: printable([summary, goal && `Goal: ${goal}`, url].filter(Boolean).join('\n\n')),
    start: dateArray(judgeBy),
    end: dateArray(addDays(judgeBy, 1)),
    transp: 'TRANSPARENT',
  });
  if (!value) throw new Error(`The calendar event for ${id} could not be written.`, { cause: error });
  return value;
}

/** The library escapes line feeds, but would pass a lone carriage return or other control character through. */
function printable(text: string): string {
  return text.replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n').replace(/(?!\n)\p{Cc}/gu, ' ');
}

function dateArray(day: Day): DateArray {
  return [Number(day.slice(0, 4)), Number(day.slice(5, 7)), Number(day.slice(8))];
}
