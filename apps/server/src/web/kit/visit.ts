import { type Call, type Caller, reading } from '@onrecord/domain/call';
import { callerOnWeb, type Person } from '@onrecord/domain/organization/members';
import { Refusal } from '@onrecord/domain/refusal';
import { type Membership, membershipsOf } from '@onrecord/store/organizations';
import type { Scope } from '@onrecord/store/scope';
import type { Context, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Auth } from '../../auth/auth.ts';
import { signInUrl } from '../../auth/next.ts';
import { rateLimit } from '../../http/rate-limit.ts';
import type { Service } from '../../service.ts';
import { chooseOrganization, chosenOrganization } from './cookies.ts';

/** A form's fields as they were typed. */
export type Typed = Record<string, string>;

export interface Refused {
  /** The path that the form was posted to. */
  action: string;
  typed: Typed;
  message: string;
  status: ContentfulStatusCode;
}

export interface SignedIn {
  Variables: {
    service: Service;
    /** Accounts are this server's own, and not an outside issuer's. */
    builtIn: boolean;
    person: Person;
    memberships: Membership[];
    caller: Caller;
    /** For reading the caller's organization. */
    call: Call;
    refused?: Refused;
  };
}

/** A request by a signed-in member. */
export type Visit = Context<SignedIn>;

/**
 * Turns the signed-in person into a caller in one of their organizations: the one that `?org=` names, or else the one
 * they were last in. Every form names its own, so that switching in another tab can't send a write astray.
 */
export function signedIn(service: Service, auth: Auth): MiddlewareHandler<SignedIn> {
  const { settings, store } = service;
  const limit = rateLimit(settings.RATE_LIMIT_PER_MINUTE, 60, service.now);
  return async (c, next) => {
    const person = await auth.person(c);
    if (!person) {
      const { pathname, search } = new URL(c.req.url);
      return c.redirect(signInUrl(c.req.method === 'GET' ? pathname + search : '/'), 303);
    }
    const wait = limit(person.id);
    if (wait > 0) {
      c.header('retry-after', String(wait));
      throw new HTTPException(429, { message: `That was a lot of pages in one minute. Try again in ${wait} seconds.` });
    }

    const memberships = await membershipsOf(store.signIn, person.id);
    const named = c.req.query('org');
    const last = chosenOrganization(c);
    const orgId = named ?? (memberships.find((each) => each.orgId === last) ?? memberships[0])?.orgId;
    if (orgId === undefined) return c.redirect('/organizations/new', 303);
    const caller = memberships.some((each) => each.orgId === orgId) && (await callerOnWeb(service, person.id, orgId));
    if (!caller) throw new Refusal('forbidden', 'You are not a member of that organization.');
    if (orgId !== last) chooseOrganization(c, settings, orgId);

    Object.assign(c.get('logged'), { org: orgId, member: caller.memberId });
    c.set('service', service);
    c.set('builtIn', auth.passwords);
    c.set('person', person);
    c.set('memberships', memberships);
    c.set('caller', caller);
    c.set('call', reading(service, caller));
    return next();
  };
}

/** A link from an agent may name something in another of the person's organizations. Goes there, or gives up. */
export async function lookElsewhere(c: Visit, find: (scope: Scope) => Promise<unknown>): Promise<Response> {
  const { service, memberships, caller } = c.var;
  for (const { orgId } of memberships) {
    if (orgId !== caller.orgId && (await find(service.store.read(orgId)))) {
      return c.redirect(`${c.req.path}?${new URLSearchParams({ org: orgId })}`, 303);
    }
  }
  throw new Refusal('not_found', 'None of your organizations has anything at this address.');
}

/** An id in the address, in the form that ids are stored in. A link copied with its full stop still works. */
export function idIn(c: Visit, name = 'id'): string {
  return (c.req.param(name) ?? '').toLowerCase().replace(/\W/g, '');
}
