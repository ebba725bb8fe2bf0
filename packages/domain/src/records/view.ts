import type { StoredRecord } from '@onrecord/store/records';
import type { Direction, Kind, Status, Verdict } from '@onrecord/store/schema/records';
import { cut } from '../quote.ts';

/** A record as callers see it. Absent fields are left out. */
export interface RecordView {
  id: string;
  kind: Kind;
  status: Status;
  summary: string;
  why?: string;
  words?: string;
  goal?: string;
  metric?: string;
  /** The name of a number that the organization doesn't know yet. */
  waiting_for?: string;
  direction?: Direction;
  judge_by?: string;
  by?: string;
  on: string;
  alternatives?: string[];
  decider?: string;
  /** Only in lists, which leave out the words that say who is said to have decided. */
  decided_by?: string;
  proposal?: string;
  decision?: string;
  reason?: string;
  replaces?: string;
  replaced_by?: string;
  verdict?: Verdict;
  lesson?: string;
  /** The decision that a suggestion is about. */
  suggested_for?: string;
  erased?: true;
  url: string;
  /** Only among related records: it has nearly the same words. */
  same?: true;
}

export function withoutAbsent<T extends object>(fields: { [K in keyof T]: T[K] | null }): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)) as T;
}

/** The stated goal, followed by any number or deadline that is kept in it. */
export function goalText(record: StoredRecord): string | null {
  const { goal, unknownMetric, direction, waitingJudgeBy, judgeByAsTyped } = record;
  const number = unknownMetric && [unknownMetric, direction].filter(Boolean).join(' ');
  const deadlines = [waitingJudgeBy, judgeByAsTyped].map((when) => when && `to judge: ${when}`);
  return [goal, number, ...deadlines].filter(Boolean).join('; ') || null;
}

export function wordsText({ kind, words, decider }: StoredRecord): string | null {
  if (kind === 'proposal' || !decider) return words;
  return [words, `said to be decided by ${decider}`].filter(Boolean).join('\n');
}

export function recordUrl(publicUrl: string, id: string): string {
  return `${publicUrl}/records/${id}`;
}

export function wholeView(record: StoredRecord, publicUrl: string): RecordView {
  return withoutAbsent<RecordView>({
    id: record.id,
    kind: record.kind,
    status: record.status,
    summary: record.summary,
    why: record.why,
    words: wordsText(record),
    goal: goalText(record),
    metric: record.metric,
    waiting_for: record.unknownMetric,
    direction: record.direction,
    judge_by: record.judgeBy,
    by: record.by,
    on: record.on,
    alternatives: record.alternatives,
    decider: record.kind === 'proposal' ? record.decider : null,
    proposal: record.proposalId,
    decision: record.decisionId,
    reason: record.reason,
    replaces: record.replaces,
    replaced_by: record.replacedBy,
    verdict: record.verdict,
    lesson: record.lesson,
    suggested_for: record.suggestedFor,
    erased: record.erased || null,
    url: recordUrl(publicUrl, record.id),
  });
}

const LONG_FIELDS = [
  'why',
  'words',
  'goal',
  'metric',
  'waiting_for',
  'by',
  'decider',
  'decided_by',
  'reason',
  'lesson',
] as const;

/** The summary gets twice the room of other fields, and the alternatives share as much. */
export function shortened(view: RecordView, characters: number): RecordView {
  const short = { ...view, summary: cut(view.summary, 2 * characters) };
  for (const field of LONG_FIELDS) {
    const value = view[field];
    if (value) short[field] = cut(value, characters);
  }
  const { alternatives } = view;
  if (alternatives)
    short.alternatives = alternatives.map((each) => cut(each, Math.ceil((2 * characters) / alternatives.length)));
  return short;
}

/** For lists: no words, and long fields cut. */
export function briefView(record: StoredRecord, publicUrl: string, characters = 200): RecordView {
  const { words: _, ...view } = wholeView(record, publicUrl);
  const decidedBy = record.kind === 'decision' && record.decider;
  return shortened({ ...view, ...(decidedBy && { decided_by: decidedBy }) }, characters);
}
