import { once } from 'node:events';
import http from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { useServer } from '../harness.ts';
import { adr, apiOf } from '../transfer/calls.ts';

const server = useServer();
// The embedded database has one connection, so there nothing is answered while a transaction is held open.
const onPostgres = test.runIf(process.env.TEST_DATABASE_URL);

/** Holds the organization's turn to write until the returned function is called. */
function holdWrites({ caller }) {
  const release = new AbortController();
  const released = once(release.signal, 'abort');
  const ended = server.service.store.write(caller, () => released);
  return () => Promise.all([release.abort(), ended]);
}

const requestsOf = (admin) =>
  server.logged.map((line) => JSON.parse(line)).filter(({ org }) => org === admin.caller.orgId);
const troubles = () => server.logged.filter((line) => JSON.parse(line).level >= 40);

test('heavy requests that arrive together wait their turn, and all succeed', async () => {
  const admins = [await server.organization(), await server.organization(), await server.organization()];
  const sent = admins.flatMap((admin) =>
    [1, 2, 3].map((n) => apiOf(server, admin).import({ [`${n}.md`]: adr(`Open shop ${n}`) }, { folder: `f${n}` })),
  );
  expect(await Promise.all(sent)).toMatchObject(Array(9).fill({ status: 200, imported: [{ status: 'active' }] }));
  for (const admin of admins) expect((await apiOf(server, admin).export()).counts.records).toBe(3);
});

onPostgres('only a full queue answers 429, and only to its own organization', async () => {
  const [ada, other] = [await server.organization(), await server.organization()];
  const release = holdWrites(ada);
  const upload = (admin, n) =>
    apiOf(server, admin).request('numbers', { method: 'POST', body: `date,n${n}\n2024-01-01,4` });
  const sent = Array.from({ length: 22 }, (_, n) => upload(ada, n));
  const refused = await Promise.race(sent);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '10']);
  expect((await refused.json()).message).toMatch(/too much waiting/);
  expect((await upload(other, 0)).status).toBe(200);
  expect((await ada.call('recall')).results).toEqual([]);

  await release();
  expect((await Promise.all(sent)).filter(({ ok }) => ok)).toHaveLength(21);
});

onPostgres('an export whose client has gone is not carried out', async () => {
  const ada = await server.organization();
  const api = apiOf(server, ada);
  const release = holdWrites(ada);
  const heavy = vi.spyOn(server.service, 'heavy');
  onTestFinished(() => heavy.mockRestore());
  const leaving = new AbortController();
  // The first gets as far as noting itself in the history. The second is still in the queue.
  const sent = [1, 2].map(() => api.request('export', { signal: leaving.signal }).catch(() => {}));
  await vi.waitUntil(() => heavy.mock.calls.length === 2, 20_000);
  leaving.abort();
  await Promise.all(sent);
  await vi.waitUntil(() => requestsOf(ada).some(({ outcome }) => outcome === 'abandoned'), 20_000);
  await release();
  expect((await api.export()).events.filter(({ action }) => action === 'exported')).toEqual([]);
  expect(troubles()).toEqual([]);
});

test('an upload that is cut off writes nothing, and is no error of the server’s', async () => {
  const ada = await server.organization();
  const headers = { authorization: `Bearer ${ada.token}`, 'content-length': 100_000, expect: '100-continue' };
  const upload = http.request(`${server.url}/api/v1/numbers`, { method: 'POST', headers }).on('error', () => {});
  upload.on('continue', () => upload.write('date,churn\n2024-01-01,4\n', () => upload.destroy()));
  await vi.waitUntil(() => requestsOf(ada).some(({ outcome }) => outcome === 'abandoned'), 20_000);
  expect((await apiOf(server, ada).export()).counts.readings).toBe(0);
  expect(troubles()).toEqual([]);
});

test('500 numbers and their date are within the limit, and empty cells are no values', async () => {
  const names = Array.from({ length: 500 }, (_, n) => `Number ${n}`);
  const row = (day) =>
    `${new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10)},${names.map((_, n) => (n === day ? 7 : ''))}`;
  const csv = [`Date,${names}`, ...names.map((_, day) => row(day))].join('\n');
  const { readings } = await apiOf(server, await server.organization()).post('numbers?dry_run=true', csv);
  expect(readings).toHaveLength(500);
});

test('an export has every version of a large file, in order, though it reads few at a time', async () => {
  const api = apiOf(server, await server.organization());
  const version = (n) => `${adr('Keep the monolith')}\n## Notes\n\nVersion ${n}\n\n${'lorem '.repeat(120_000)}`;
  for (let n = 0; n < 6; n++) await api.import({ '1.md': version(n) });
  const { events, records } = await api.export();
  const texts = [...events.flatMap(({ detail }) => detail?.document ?? []), records[0].document];
  expect(texts.map((text) => /Version (\d)/.exec(text)[1]).join('')).toBe('012345');
});
