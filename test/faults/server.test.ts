import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectNothingLost } from './audit.ts';
import { readiness, SECRET, serve, signUpTeams, startLoad } from './load.ts';
import { startPostgres } from './postgres.ts';

const DATABASES = {
  Postgres: async () => ({ DATABASE_URL: (await startPostgres()).url, SECRET }),
  'the embedded database': async () => {
    const DATA_DIR = fs.mkdtempSync(path.join(os.tmpdir(), 'onrecord-faults-'));
    onTestFinished(() => fs.rmSync(DATA_DIR, { recursive: true, force: true }));
    return { DATA_DIR };
  },
};
const KILLS = 2;

/** A call that the server has begun to handle, and whose body is held back until the returned function is called. */
async function callInFlight(url, token, args) {
  const headers = { authorization: `Bearer ${token}`, expect: '100-continue' };
  const call = request(`${url}/api/v1/tools/recall`, { method: 'POST', headers });
  await once(call, 'continue');
  return async () => json((await once(call.end(JSON.stringify(args)), 'response'))[0]);
}

test.each(Object.keys(DATABASES))(
  'on %s, SIGTERM lets calls in flight finish, and neither it nor a kill loses a write or leaves one half made',
  async (name) => {
    let server = await serve(await DATABASES[name]());
    const teams = await signUpTeams(server.url);
    const load = startLoad([server.url], teams);
    await load.progress();

    const complete = await callInFlight(server.url, await teams[0].token(), { query: 'shop', limit: 1 });
    const stopped = server.stop('SIGTERM');
    await vi.waitFor(() => expect(readiness(server.url)).rejects.toThrow(), 5000);
    expect((await complete()).results).toHaveLength(1);
    expect(await stopped).toBe(0);
    expect(load.setbacks.retryable).toBe(0);
    server = await serve(server.env);

    for (let kill = 0; kill < KILLS; kill++) {
      await load.progress();
      const { cut } = load.setbacks;
      await server.stop('SIGKILL');
      server = await serve(server.env);
      expect(load.setbacks.cut).toBeGreaterThan(cut);
    }
    await load.progress();
    await expectNothingLost(load, server);
  },
);
