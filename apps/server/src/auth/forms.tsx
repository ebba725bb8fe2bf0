import { Refusal } from '@onrecord/domain/refusal';
import type { Context, Handler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { explain } from '../http/failures.ts';
import type { Service } from '../service.ts';

export type Typed = Partial<Record<string, string>>;

/** A form's page, holding what was typed and why it was refused. */
export interface Attempt {
  typed: Typed;
  problem?: string;
}

export type Show = (c: Context, attempt: Attempt) => JSX.Element | Response | Promise<JSX.Element | Response>;

/** For GET and POST alike: shows the form, acts on it when posted, and shows it again if `act` refuses. */
export function formPage(service: Service, show: Show, act: (c: Context, typed: Typed) => Promise<Response>): Handler {
  return async (c) => {
    const attempt: Attempt = { typed: {} };
    if (c.req.method === 'POST') {
      const body = await c.req.parseBody().catch(() => ({}));
      for (const [name, value] of Object.entries(body)) {
        if (typeof value === 'string') attempt.typed[name] = value.replaceAll('\0', '');
      }
      try {
        return await act(c, attempt.typed);
      } catch (thrown) {
        if (!(thrown instanceof Refusal || thrown instanceof HTTPException)) throw thrown;
        const { status, message } = explain(thrown, c, service.log);
        c.status(status);
        attempt.problem = message;
      }
    }
    const page = await show(c, attempt);
    return page instanceof Response ? page : c.html(page);
  };
}

export const GET_OR_POST = ['GET', 'POST'];
