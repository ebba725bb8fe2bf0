import type { StoredNumber } from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import type { Direction } from '@onrecord/store/schema/records';
import { type Day, readDay } from '@onrecord/text/days';
import { closeNumbers, numberNamed } from '../numbers/names.ts';
import { mention } from '../quote.ts';
import { DAY_PROBLEMS } from './days.ts';
import { type Draft, mayWrite, noteKept } from './draft.ts';

function hasSomethingToJudge({ goal, metric }: StoredRecord): boolean {
  return goal !== null || metric !== null;
}

/** A waiting date becomes the deadline once there is a goal or a linked number. */
export function withDeadlineSettled(record: StoredRecord): StoredRecord {
  if (!record.waitingJudgeBy || !hasSomethingToJudge(record)) return record;
  return { ...record, judgeBy: record.waitingJudgeBy, waitingJudgeBy: null, judgeByAsTyped: null };
}

export function addNumber(
  draft: Draft,
  sent: { metric?: string; direction?: Direction },
  numbers: readonly StoredNumber[],
): void {
  const { record, notes } = draft;
  const { metric, direction } = sent;
  // A direction that stood in the goal's text belongs to that name, and is lacking along with it.
  const storedDirection = metric !== undefined && record.unknownMetric ? null : record.direction;

  if (metric !== undefined) {
    const known = numberNamed(metric, numbers);
    if (record.metric && !draft.correct) {
      if (known?.name !== record.metric) {
        noteKept(draft, 'metric', record.metric);
        if (direction && direction !== record.direction)
          notes.push('`direction` was not kept either, because it was sent for that other number.');
        return;
      }
    } else if (known) {
      Object.assign(record, { metric: known.name, unknownMetric: null });
    } else {
      if (record.metric && !record.goal) Object.assign(record, { judgeBy: null, waitingJudgeBy: record.judgeBy });
      Object.assign(record, { metric: null, unknownMetric: metric });
      const close = closeNumbers(metric, numbers);
      const orLink = close && ` If the person meant ${close}, send this decision's \`id\` with that \`metric\`.`;
      notes.push(
        `The number ${mention(metric)} is not known yet, so it is kept in the goal's text. Its first reading (record_number) links it.${orLink}`,
      );
    }
  }
  if (direction !== undefined && mayWrite(draft, 'direction', storedDirection, direction)) record.direction = direction;
}

/** Comes after the goal and the number, because what becomes of a date depends on them. */
export function addDeadline(draft: Draft, typed: string | undefined, today: Day): void {
  if (typed !== undefined) takeDeadline(draft, typed, today);
  draft.record = withDeadlineSettled(draft.record);
}

function takeDeadline(draft: Draft, typed: string, today: Day): void {
  const { record, notes } = draft;
  const read = readDay(typed, today);
  const day = 'day' in read ? read.day : undefined;
  if (day === record.judgeBy || !mayWrite(draft, 'judge_by', record.judgeBy, day ?? typed)) return;

  if (!hasSomethingToJudge(record) && !record.unknownMetric) {
    notes.push(
      "`judge_by` was not kept, because there is no goal or number to judge by. If the person has one, send this decision's `id` with `goal` or `metric`, and `judge_by` again.",
    );
  } else if (day && day >= today) {
    Object.assign(record, { judgeBy: null, waitingJudgeBy: day, judgeByAsTyped: null });
    if (!hasSomethingToJudge(record)) {
      notes.push(
        `No deadline is set yet: ${day} waits in the goal's text until the number is linked, or you send this decision's \`id\` with a \`goal\`.`,
      );
    }
  } else {
    Object.assign(record, { judgeBy: null, judgeByAsTyped: typed }, draft.correct && { waitingJudgeBy: null });
    const problem = 'day' in read ? 'is in the past' : DAY_PROBLEMS[read.problem];
    notes.push(
      record.waitingJudgeBy && hasSomethingToJudge(record)
        ? `\`judge_by\` ${mention(typed)} ${problem}, so the deadline is ${record.waitingJudgeBy}, which was waiting.`
        : `No deadline is set: \`judge_by\` ${mention(typed)} ${problem}, so it is kept as typed in the goal's text. Send this decision's \`id\` with \`judge_by\` as YYYY-MM-DD or "in 3 months".`,
    );
  }
}
