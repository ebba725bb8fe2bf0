import type { Caller } from '@onrecord/domain/call';
import { API_TOKEN_PREFIX, callerOfApiToken } from '@onrecord/domain/organization/connections';
import type { Person } from '@onrecord/domain/organization/members';
import { type Context, Hono } from 'hono';
import type { Service } from '../service.ts';

export interface Auth {
  /** Discovery and OAuth endpoints, which other sites and programs call. */
  protocol: Hono;
  /** Pages for people, mounted behind the page guards. */
  pages: Hono;
  bearer(c: Context): Promise<Caller | Response>;
  person(c: Context): Promise<Person | undefined>;
}

export async function createAuth(service: Service): Promise<Auth> {
  return {
    protocol: new Hono(),
    pages: new Hono(),
    bearer: async (c) => {
      const token = /^bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
      const caller = token?.startsWith(API_TOKEN_PREFIX) ? await callerOfApiToken(service, token) : undefined;
      return caller ?? c.json({ error: 'invalid_token' }, 401, { 'www-authenticate': 'Bearer' });
    },
    person: async () => undefined,
  };
}
