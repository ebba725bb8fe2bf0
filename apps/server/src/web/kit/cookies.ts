import { cut } from '@onrecord/domain/quote';
import type { Context } from 'hono';
import { deleteCookie, getCookie, getSignedCookie, setCookie, setSignedCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import type { Settings } from '../../settings.ts';

/** What a form did, for the page that follows it. */
export interface Outcome {
  message: string;
  notes?: string[];
}

const ORGANIZATION = 'onrecord.organization';
const OUTCOME = 'onrecord.outcome';
/** A browser drops a cookie of more than 4,096 bytes whole. */
const OUTCOME_BYTES = 3600;
const MOST_NOTES = 12;

function options({ PUBLIC_URL }: Settings): CookieOptions {
  return { path: '/', httpOnly: true, sameSite: 'Lax', secure: PUBLIC_URL.startsWith('https:') };
}

/** Only a preference: membership is checked on every request. */
export function chosenOrganization(c: Context): string | undefined {
  return getCookie(c, ORGANIZATION);
}

export function chooseOrganization(c: Context, settings: Settings, orgId: string): void {
  setCookie(c, ORGANIZATION, orgId, { ...options(settings), maxAge: 365 * 24 * 60 * 60 });
}

function packed({ message, notes = [] }: Outcome, characters = 1000): string {
  const json = JSON.stringify({ message: cut(message, characters), notes: notes.map((note) => cut(note, characters)) });
  const value = Buffer.from(json).toString('base64url');
  return value.length <= OUTCOME_BYTES ? value : packed({ message, notes }, Math.floor(characters * 0.8));
}

export function leaveOutcome(c: Context, settings: Settings, { message, notes = [] }: Outcome): Promise<void> {
  const more = notes.length > MOST_NOTES ? [`And ${notes.length - MOST_NOTES} more.`] : [];
  const value = packed({ message, notes: [...notes.slice(0, MOST_NOTES), ...more] });
  return setSignedCookie(c, OUTCOME, value, settings.SECRET, { ...options(settings), maxAge: 60 });
}

export async function takeOutcome(c: Context, settings: Settings): Promise<Outcome | undefined> {
  const value = await getSignedCookie(c, settings.SECRET, OUTCOME);
  if (!value) return undefined;
  deleteCookie(c, OUTCOME, options(settings));
  return JSON.parse(Buffer.from(value, 'base64url').toString());
}
