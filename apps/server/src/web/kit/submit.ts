import { Refusal } from '@onrecord/domain/refusal';
import { explain } from '../../http/failures.ts';
import { leaveOutcome, type Outcome } from './cookies.ts';
import type { Typed, Visit } from './visit.ts';

/** Where a form leads, and what to say there. */
export interface Done extends Outcome {
  to: string;
}

/** Browsers send a line break as CR LF, which would differ from the same text sent by an agent. */
async function typedIn(c: Visit): Promise<Typed> {
  const body = await c.req.parseBody().catch(() => {
    throw new Refusal('invalid', 'The form arrived incomplete. Send it again.');
  });
  return Object.fromEntries(
    Object.entries(body).flatMap(([name, value]) =>
      typeof value === 'string' ? [[name, value.replaceAll('\r\n', '\n').replaceAll('\0', '')]] : [],
    ),
  );
}

/** Does a form's work and redirects. If the work fails, `again` shows the page with the cause and what was typed. */
export async function submit(
  c: Visit,
  work: (typed: Typed) => Promise<Done | Response>,
  again: (c: Visit) => Promise<Response>,
): Promise<Response> {
  const { settings, log } = c.var.service;
  const typed = await typedIn(c);
  try {
    const done = await work(typed);
    if (done instanceof Response) return done;
    await leaveOutcome(c, settings, done);
    return c.redirect(done.to, 303);
  } catch (error) {
    const { status, message } = explain(error, c, log);
    c.set('refused', { action: c.req.path, typed, message, status });
    return again(c);
  }
}

/** `submit` as a route's handler. */
export function posted(
  work: (c: Visit, typed: Typed) => Promise<Done | Response>,
  again: (c: Visit) => Promise<Response>,
): (c: Visit) => Promise<Response> {
  return (c) => submit(c, (typed) => work(c, typed), again);
}
