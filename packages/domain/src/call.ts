import { appendEvents, type NewEvent } from '@onrecord/store/events';
import type { Standing } from '@onrecord/store/members';
import type { Scope } from '@onrecord/store/scope';
import type { Store } from '@onrecord/store/store';
import { type Day, dayIn } from '@onrecord/text/days';
import { Refusal } from './refusal.ts';

/** What the domain needs from the process it runs in. */
export interface Context {
  store: Store;
  now(): Date;
  /** The address people use, with no trailing slash. */
  publicUrl: string;
}

/** A signed-in member, as read from the database for this very request. */
export interface Caller extends Standing {
  orgId: string;
  /** The name of the agent client, API token or site that the request came through. */
  client: string;
  canWrite: boolean;
}

export interface Call {
  scope: Scope;
  caller: Caller;
  now: Date;
  /** In the organization's time zone. */
  today: Day;
  publicUrl: string;
  /** Set once the call has made a decision due, or no longer due. */
  changedWhatIsDue?: boolean;
}

function callIn(scope: Scope, context: Context, caller: Caller): Call {
  const now = context.now();
  return { scope, caller, now, today: dayIn(now, caller.timeZone), publicUrl: context.publicUrl };
}

export function reading(context: Context, caller: Caller): Call {
  return callIn(context.store.read(caller.orgId), context, caller);
}

/** Runs `work` as one transaction, in turn with the organization's other writes. */
export async function writing<T>(context: Context, caller: Caller, work: (call: Call) => Promise<T>): Promise<T> {
  if (!caller.canWrite) {
    throw new Refusal(
      'forbidden',
      'This connection may only read. Connect again with the record:write scope to write.',
    );
  }
  return context.store.write(caller.orgId, (scope) => work(callIn(scope, context, caller)));
}

export function requireAdmin(caller: Pick<Caller, 'role'>, toDo: string): void {
  if (caller.role !== 'admin') throw new Refusal('forbidden', `Only an admin can ${toDo}. Ask one of your admins.`);
}

export type Happening = Pick<NewEvent, 'subject' | 'action' | 'other' | 'args' | 'detail'> & {
  /** The service did this of its own accord, in the course of the caller's write. */
  byService?: boolean;
};

/** Appends to the history, in the caller's name. */
export function recordEvents({ scope, caller, now }: Call, happenings: readonly Happening[]): Promise<void> {
  return appendEvents(
    scope,
    happenings.map(({ byService, ...happening }) => ({
      ...happening,
      at: now,
      memberId: byService ? null : caller.memberId,
      client: byService ? 'OnRecord' : caller.client,
    })),
  );
}
