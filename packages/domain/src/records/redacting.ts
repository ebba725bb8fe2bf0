import type { StoredEvent } from '@onrecord/store/events';
import type { StoredRecord } from '@onrecord/store/records';
import { listIn } from '../arguments.ts';

export const ERASED = '[erased]';

const OPTIONAL_TEXT = [
  'why',
  'words',
  'decider',
  'goal',
  'unknownMetric',
  'judgeByAsTyped',
  'reason',
  'lesson',
] as const;

/** A text this long is taken for a copy wherever it stands. A shorter one must be a whole field, or quoted. */
const TELLING_LENGTH = 12;
/** Suggestions cut what they quote, but never to less than this. */
const SHORTEST_CUT = 500;

/** Gives a text back with `ERASED` in place of what must go. */
export type Redact = (text: string) => string;

function without(text: string, erased: string): string {
  if (text.trim() === erased) return ERASED;
  if (erased.length < TELLING_LENGTH) return text.replaceAll(`“${erased}”`, `“${ERASED}”`);
  const opening = erased.slice(0, SHORTEST_CUT);
  const start = text.indexOf(opening);
  if (start < 0) return text;
  let length = opening.length;
  while (length < erased.length && text[start + length] === erased[length]) length++;
  return `${text.slice(0, start)}${ERASED}${without(text.slice(start + length), erased)}`;
}

/** Takes out the given texts, and leaves what others wrote around them. */
export function redacting(texts: readonly string[]): Redact {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce(without, text);
}

export function redactedRecord(record: StoredRecord, redact: Redact): StoredRecord {
  const rest = (text: string | null): string | null => {
    const left = text === null ? ERASED : redact(text);
    return left === ERASED ? null : left;
  };
  const after = { ...record, summary: redact(record.summary) };
  for (const field of OPTIONAL_TEXT) after[field] = rest(record[field]);
  if (after.decider === null) after.deciderId = null;
  if (record.alternatives?.some((option) => rest(option) !== option)) {
    const kept = record.alternatives.flatMap((option) => rest(option) ?? []);
    after.alternatives = kept.length > 0 ? kept : null;
  }
  if (after.summary !== record.summary) after.retryKey = null;
  after.erased ||= after.summary === ERASED;
  return after;
}

/** For an event's arguments or detail. A list that was sent as one JSON string goes whole. */
export function redactedFields(fields: StoredEvent['args'], redact: Redact): StoredEvent['args'] {
  const redactSent = (sent: string): string =>
    listIn(sent).some((entry) => entry !== sent && redact(String(entry)) !== String(entry)) ? ERASED : redact(sent);
  return JSON.parse(JSON.stringify(fields, (_name, each) => (typeof each === 'string' ? redactSent(each) : each)));
}
