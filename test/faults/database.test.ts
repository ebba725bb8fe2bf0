import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import postgres from 'postgres';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Browser, signUp } from '../../apps/server/test/auth/browser.ts';
import { callTool, connect as connectClient, refresh } from '../../apps/server/test/auth/oauth-client.ts';
import { freePort } from '../../apps/server/test/team.ts';
import { expectNothingLost } from './audit.ts';
import { readiness, SECRET, serve, signUpTeams, startLoad } from './load.ts';
import { startPgBouncer, startPostgres } from './postgres.ts';

/** A network that can stop passing anything on. Connections caught by that stay open and silent for good. */
async function relayTo(postgresUrl) {
  const url = new URL(postgresUrl);
  const { port } = url;
  const sockets = new Set();
  let silent = false;
  const keep = (socket) => {
    sockets.add(socket);
    return socket.on('error', () => {});
  };
  const relay = createServer({ allowHalfOpen: true }, (client) => {
    keep(client);
    if (!silent) client.pipe(keep(connect(Number(port), '127.0.0.1'))).pipe(client);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = relay.address().port;
  return {
    url: url.href,
    fallSilent: () => {
      silent = true;
      for (const socket of sockets) socket.unpipe();
    },
    mend: () => {
      silent = false;
    },
  };
}

test('when Postgres crashes under load, callers are told to try again, and the server recovers', async () => {
  const database = await startPostgres();
  const server = await serve({ DATABASE_URL: database.url, SECRET });
  const load = startLoad([server.url], await signUpTeams(server.url));
  for (let crash = 0; crash < 3; crash++) {
    await load.progress();
    const before = load.setbacks.retryable;
    await database.crash();
    expect(await readiness(server.url)).toBe(503);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    await vi.waitUntil(() => load.setbacks.retryable > before + 8, 30_000);
    await database.restart();
  }
  await load.progress();
  expect(await readiness(server.url)).toBe(200);
  expect(load.setbacks.cut).toBe(0);
  expect(server.output()).not.toContain('Sundays');
  await expectNothingLost(load, server);
});

test('nobody is signed out, or told that their password is wrong, because Postgres is away', async () => {
  const database = await startPostgres();
  const { url, output } = await serve({ DATABASE_URL: database.url, SECRET });
  const { browser, email, password } = await signUp(url);
  const tokens = await connectClient(url, browser);

  await database.crash();
  const answers = {
    page: await browser.open('/'),
    signIn: await new Browser(url).post('/sign-in', { email, password }),
    refresh: await refresh(url, tokens),
    call: await callTool(url, tokens.access_token),
  };
  const unavailable = { status: 503 };
  expect(answers).toMatchObject({ page: unavailable, signIn: unavailable, refresh: unavailable, call: unavailable });
  expect(answers.call.headers.get('retry-after')).toBe('2');
  expect(output()).not.toContain(email);

  await database.restart();
  // A connection attempt from just before can still fail the first call, which is then told to try again.
  await expect.poll(async () => (await browser.open('/')).text, { timeout: 10_000 }).toContain('Example Co');
  expect((await callTool(url, (await refresh(url, tokens)).access_token)).status).toBe(200);
});

test('a database that goes silent gives errors and no hang, and its dead connections are replaced', async () => {
  const network = await relayTo((await startPostgres()).url);
  const server = await serve({ DATABASE_URL: network.url, SECRET });
  const load = startLoad([server.url], await signUpTeams(server.url));
  await load.progress();
  network.fallSilent();
  expect((await fetch(`${server.url}/readyz`, { signal: AbortSignal.timeout(10_000) })).status).toBe(503);
  await vi.waitUntil(() => load.setbacks.retryable > 0, 60_000);
  network.mend();
  await load.progress();
  await vi.waitFor(async () => expect(await readiness(server.url)).toBe(200), 60_000);
  expect(load.setbacks.cut).toBe(0);
  await expectNothingLost(load, server);
});

test('writes wait out another process’s long one, and other organizations carry on', async () => {
  const { url } = await startPostgres();
  const server = await serve({ DATABASE_URL: url, SECRET });
  const [stuck, other] = await signUpTeams(server.url);
  const holder = postgres(url, { max: 1 });
  onTestFinished(() => holder.end());
  await holder`select pg_advisory_lock(hashtextextended(${stuck.orgId}, 0))`;

  const propose = async (team, summary) =>
    (await callTool(server.url, await team.token(), 'propose', { summary })).result.structuredContent;
  // More than the process has connections.
  const waiting = Array.from({ length: 20 }, (_, shop) => propose(stuck, `Close shop ${shop}`));
  expect((await propose(other, 'Open a shop')).record).toBeDefined();
  // Until the write has given up its wait in Postgres, and begun another.
  const waitingSince = async () =>
    (await holder`select waitstart::text from pg_locks where locktype = 'advisory' and not granted`)[0]?.waitstart;
  const first = await vi.waitUntil(waitingSince, 10_000);
  await vi.waitUntil(async () => ![first, undefined].includes(await waitingSince()), {
    timeout: 30_000,
    interval: 500,
  });
  expect((await callTool(server.url, await stuck.token())).result.structuredContent.results).toEqual([]);

  await holder`select pg_advisory_unlock_all()`;
  expect(new Set((await Promise.all(waiting)).map(({ record }) => record.id)).size).toBe(20);
});

test('two processes start together behind PgBouncer, and outlast a kill and a crash', async () => {
  const database = await startPostgres();
  const PORT = String(await freePort());
  const shared = { DATABASE_URL: await startPgBouncer(database.url), SECRET, PUBLIC_URL: `http://localhost:${PORT}` };
  const [first, second] = await Promise.all([serve({ ...shared, PORT }), serve(shared)]);
  const load = startLoad([first.url, second.url], await signUpTeams(first.url));
  await load.progress(100);
  expect(load.setbacks).toEqual({ retryable: 0, cut: 0 });

  await second.stop('SIGKILL');
  await load.progress();
  await database.crash();
  expect(await readiness(first.url)).toBe(503);
  await database.restart();
  await load.progress();
  await expectNothingLost(load, first);
});
