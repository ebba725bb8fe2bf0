import { findRecord, recentlyReported, type StoredRecord } from '@onrecord/store/records';
import type { Kind } from '@onrecord/store/schema/records';
import type { Call, Caller } from '../call.ts';
import { mention } from '../quote.ts';
import { Refusal } from '../refusal.ts';
import { retryKeyOf } from './changes.ts';

const RETRY_WINDOW_MS = 24 * 60 * 60 * 1000;

/** The same for an id that never existed and for another organization's. */
export function noSuchId(argument: string): Refusal {
  return new Refusal(
    'not_found',
    `Nothing in this organization's record has the id sent as \`${argument}\`. Find the right one with recall.`,
  );
}

export async function requireRecord({ scope }: Call, id: string, argument: string): Promise<StoredRecord> {
  const record = await findRecord(scope, id);
  if (!record) throw noSuchId(argument);
  return record;
}

/** `otherwise` says what to do with a record of the other kind. */
export async function requireKind(
  call: Call,
  kind: Kind,
  id: string,
  argument: string,
  otherwise: string,
): Promise<StoredRecord> {
  const record = await requireRecord(call, id, argument);
  if (record.kind !== kind)
    throw new Refusal('invalid', `\`${argument}\` takes a ${kind}, and ${id} is a ${record.kind}. ${otherwise}`);
  return record;
}

/** The caller's records of the last 24 hours that a call with this summary may be repeating, newest first. */
export async function possibleRetries(
  { scope, caller, now }: Call,
  kind: Kind,
  summary: string,
): Promise<StoredRecord[]> {
  const since = new Date(now.getTime() - RETRY_WINDOW_MS);
  return (await recentlyReported(scope, caller.memberId, retryKeyOf(summary), since)).filter(
    (record) => record.kind === kind,
  );
}

export function mayAlter(
  caller: Pick<Caller, 'memberId' | 'role'>,
  { authorId }: { authorId: string | null },
): boolean {
  return caller.role === 'admin' || authorId === caller.memberId;
}

export function requireAuthorOrAdmin(
  caller: Caller,
  thing: { id: string; authorId: string | null; by: string | null },
  toDo: string,
): void {
  if (mayAlter(caller, thing)) return;
  throw new Refusal(
    'forbidden',
    `Only its author (${mention(thing.by ?? '')}) or an admin can ${toDo} ${thing.id}. Ask one of them.`,
  );
}

/** Refuses to act on a record, and says what has happened to it. */
export function notPossibleNow(record: StoredRecord): Refusal {
  const { id, reason } = record;
  const because = reason ? `, because ${mention(reason)}` : '';
  const happened: Record<StoredRecord['status'], string> = {
    active: 'is an active decision.',
    open: 'is an open proposal already.',
    replaced: record.replacedBy ? `was replaced by ${record.replacedBy}. Use that one.` : 'no longer stands.',
    decided: `was already decided, as ${record.decisionId}. Add to that decision by its id, or overturn it with \`replaces\`.`,
    dropped: `was already dropped${because}. To take it up again, retract with \`reopen: true\`.`,
    retracted: `was retracted${because}. Record it anew if it holds after all.`,
    suggested: 'is a suggestion that nobody has accepted. Answer it with answer_suggestion.',
    dismissed: `was dismissed for good${because}. The person can still propose it in their own words.`,
  };
  return new Refusal('conflict', `${id} ${happened[record.status]}`);
}
