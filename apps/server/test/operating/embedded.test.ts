import fs from 'node:fs';
import { openEmbedded } from '@onrecord/store/drivers/embedded';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { freshDatabase, POSTGRES_URL } from '../databases.ts';
import { startProcess } from '../processes.ts';

async function open() {
  const { env, drop } = await freshDatabase();
  const driver = await openEmbedded(env.DATA_DIR, expect.unreachable);
  onTestFinished(() => driver.close().then(drop));
  return { env, run: async (sql) => (await driver.batch([{ sql, params: [] }]))[0] };
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe.skipIf(POSTGRES_URL)('the embedded database', () => {
  test('syncs its log to disk before a write returns', async () => {
    const { env, run } = await open();
    await run('create table notes (id int)');
    const fsync = vi.spyOn(fs, 'fsyncSync');
    await run('insert into notes values (1)');
    const logs = `${env.DATA_DIR}/database/pg_wal`;
    const inodes = fs.readdirSync(logs).map((file) => fs.statSync(`${logs}/${file}`).ino);
    expect(fsync.mock.calls.filter(([descriptor]) => inodes.includes(fs.fstatSync(descriptor).ino))).not.toEqual([]);
  });

  test('is refused to a second process', async () => {
    const { env } = await open();
    await expect(startProcess(env)).rejects.toThrow('is in use by another OnRecord process');
  });

  test('is vacuumed after many changes', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { run } = await open();
    const counted = async () => (await run(`select reltuples from pg_class where relname = 'notes'`))[0].reltuples;
    await run('create table notes (id int)');
    await run('insert into notes select generate_series(1, 5000)');
    expect(await counted()).toBe(-1);
    vi.advanceTimersToNextTimer();
    await vi.waitFor(async () => expect(await counted()).toBe(5000), 30_000);
  });
});
