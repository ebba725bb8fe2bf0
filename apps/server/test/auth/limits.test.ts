import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../harness.ts';
import { Browser, newAccount, signUp } from './browser.ts';
import { register } from './oauth-client.ts';

const server = useServer({ RATE_LIMIT_PER_MINUTE: '600', TRUSTED_PROXIES: '1' });
let hour = 0;
const nextHour = () => server.setClock(new Date(Date.now() + ++hour * 3_600_000));
beforeEach(nextHour);

/** As the proxy passes it on: whatever the client claimed, then the address that the proxy saw. */
const from = (address, claimed = 0) => ({ 'x-forwarded-for': `198.51.100.${claimed}, ${address}` });

function posting(path, fields) {
  return (headers) => Object.assign(new Browser(server.url), { headers }).post(path, fields);
}

test.each([
  ['sign-in', 30, posting('/sign-in', { email: 'no address' })],
  ['sign-up', 20, posting('/sign-up', newAccount({ name: '' }))],
  ['password reset', 10, posting('/reset-password/guess', { password: 'long enough' })],
  ['client registration', 60, (headers) => register(server.url, { redirect_uris: [] }, headers)],
])('%s is limited to %i a minute for each address, whatever address a client claims', async (_what, most, attempt) => {
  for (let i = 0; i < most; i++) expect((await attempt(from('203.0.113.1', i))).status).toBe(400);
  const refused = await attempt(from('203.0.113.1', 200));
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
  expect((await attempt(from('203.0.113.2'))).status).toBe(400);
  nextHour();
  expect((await attempt(from('203.0.113.1'))).status).toBe(400);
});

test("guesses at one account's password are limited across addresses, and the form says when to try again", async () => {
  const { email } = await signUp(server.url);
  const guess = posting('/sign-in', { email, password: 'a wrong guess' });
  const pages = await Promise.all(Array.from({ length: 11 }, (_, i) => guess(from(`203.0.113.${i}`))));
  const refused = pages.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(1);
  expect(refused[0].text).toContain('Try again in 60 seconds');
  expect(refused[0].html).toContain(email);
});
