import {
  decisionsWatching,
  insertReadings,
  markReadings,
  readingsOn,
  type StoredNumber,
  type StoredReading,
} from '@onrecord/store/numbers';
import type { StoredRecord } from '@onrecord/store/records';
import type { Day } from '@onrecord/text/days';
import { type Call, recordEvents } from '../call.ts';
import { newId } from '../ids.ts';
import { followReadings } from '../suggestions.ts';
import type { Sent } from '../tool.ts';

/** How many of a number's newest decisions a reading is checked against. */
const MOST_WATCHED = 100;

export interface NewReading {
  on: Day;
  value: number;
  note?: string;
  sent: Sent;
}

export interface Recorded {
  reading: StoredReading;
  /** The reading of the same day that it corrects. */
  corrects?: StoredReading;
  /** The same reading was there already, and nothing was written. */
  repeated: boolean;
}

/** Readings of one number, at most one a day. A reading for a day that has one corrects it, and both are kept. */
export async function addReadings(
  call: Call,
  number: StoredNumber,
  entries: readonly NewReading[],
): Promise<{ recorded: Recorded[]; suggestions: StoredRecord[] }> {
  const { scope, caller } = call;
  const stored = await readingsOn(
    scope,
    number.name,
    entries.map(({ on }) => on),
  );
  const latest = new Map(stored.map((reading) => [reading.on, reading]));
  const current = new Map(stored.filter(({ status }) => status === 'current').map((reading) => [reading.on, reading]));

  const recorded = entries.map(({ on, value, note = null, sent }): Recorded & { sent: Sent } => {
    const corrects = current.get(on);
    if (corrects?.value === value && (note === null || note === corrects.note))
      return { reading: corrects, repeated: true, sent };
    const revision = (latest.get(on)?.revision ?? 0) + 1;
    const author = { authorId: caller.memberId, by: caller.name };
    const reading: StoredReading = {
      id: newId('reading'),
      metric: number.name,
      on,
      revision,
      value,
      note,
      status: 'current',
      reason: null,
      ...author,
    };
    return { reading, corrects, repeated: false, sent };
  });

  const added = recorded.filter(({ repeated }) => !repeated);
  const corrected = added.flatMap(({ corrects }) => (corrects ? [corrects.id] : []));
  const readings = added.map(({ reading }) => reading);
  const events = added.map(({ reading, corrects, sent }) => ({
    subject: reading.id,
    action: corrects ? 'reading_corrected' : 'reading_recorded',
    other: number.id,
    args: sent,
    detail: corrects && { was: { id: corrects.id, value: corrects.value } },
  }));
  await markReadings(scope, corrected, 'corrected');
  await Promise.all([insertReadings(scope, readings), recordEvents(call, events)]);
  return { recorded, suggestions: await reviseSuggestions(call, number.name) };
}

/** The reading that it had corrected counts again, and is returned. */
export async function retractReading(
  call: Call,
  reading: StoredReading,
  reason: string,
  sent: Sent,
): Promise<StoredReading | undefined> {
  const { scope } = call;
  const sameDay = reading.status === 'current' ? await readingsOn(scope, reading.metric, [reading.on]) : [];
  const earlier = sameDay.findLast(({ status }) => status === 'corrected');
  await markReadings(scope, [reading.id], 'retracted', reason);
  await markReadings(scope, earlier ? [earlier.id] : [], 'current');
  await recordEvents(call, [{ subject: reading.id, action: 'reading_retracted', other: earlier?.id, args: sent }]);
  await reviseSuggestions(call, reading.metric);
  return earlier;
}

async function reviseSuggestions(call: Call, metric: string): Promise<StoredRecord[]> {
  return followReadings(call, await decisionsWatching(call.scope, metric, MOST_WATCHED));
}
